# nixpkgs builds and then deletes the tests, which are left out here.
kind: host
aliases: rocm-debug-agent
summary: Library that prints the state of faulting GPU waves
description: |
  Loaded through HSA_TOOLS_LIB, the debug agent prints the registers, memory
  and disassembly of each wavefront that faults or traps.
license: NCSA
repository: ROCm/rocr_debug_agent
needs:
  libdw: link
  libelf: link
  rocdbgapi: link
  rocr-runtime: link
edits:
  warnings-stay-warnings:
    file: CMakeLists.txt
    find: -Werror
    replace: -Wno-error
    reason: Turns off -Werror, since each newer compiler has new warnings.
libraries:
  rocm-debug-agent: "2"
cases:
  - when: { rocm: ..7.2 }
    # Inferred: the option below came with the move to the monorepo.
    edits:
      no-tests:
        file: CMakeLists.txt
        find: add_subdirectory(test)
        replace: ""
        reason: The tests need the HIP compiler and a GPU.
  - when: { rocm: 7.14.. }
    languages: cxx
    options:
      ENABLE_TESTS: "OFF"
