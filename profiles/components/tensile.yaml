# Not taken over: Fedora's and Gentoo's added GPUs and their installing of Tensile as a Python package.
# Only a source: each rocBLAS demands one exact version, and runs it from its tree.
kind: project
summary: Generator of matrix multiplication kernels
description: |
  Tensile writes and assembles the GPU kernels that rocBLAS multiplies
  matrices with.
license_files: LICENSE.md
repository: ROCm/Tensile
edits:
  chosen-python:
    file: Tensile/cmake/TensileConfig.cmake
    find: set(CommandLine ${Script}
    replace: set(CommandLine ${Python3_EXECUTABLE} ${Script}
    reason: The script's first line would run the system's python3, which is too old or missing.
files:
  share/doc: null
cases:
  - when: { rocm: ..6.0, distro: fedora debian }
    edits:
      ask-the-assembler:
        file: Tensile/Common.py
        find: printExit("Cached asm caps differ
        replace: printWarning("Cached asm caps differ
        reason: &asm-caps Tensile stops if the assembler's instructions are not those on record for AMD's build.
  - when: { rocm: 6.1.., distro: fedora debian }
    edits:
      ask-the-assembler:
        file: Tensile/cmake/TensileConfig.cmake
        find: ${Options} ${Tensile_LOGIC_PATH}
        replace: ${Options} --ignore-asm-cap-cache ${Tensile_LOGIC_PATH}
        reason: *asm-caps
  - when: { rocm: 6.4.. }
    # Inferred: the first release that looks its tools up by name.
    edits:
      chosen-tools:
        file: Tensile/cmake/TensileConfig.cmake
        find: ${Tensile_OUTPUT_PATH} HIP)
        replace: >-
          ${Tensile_OUTPUT_PATH} HIP --cxx-compiler=${CMAKE_CXX_COMPILER} --c-compiler=hipcc
          --assembler=$ENV{TENSILE_ROCM_ASSEMBLER_PATH}
          --offload-bundler=$ENV{TENSILE_ROCM_OFFLOAD_BUNDLER_PATH})
        reason: Tensile would look for amdclang and the bundler where AMD's packages have them.
