# The distros make the same two edits. Fedora also deletes the plugins, and Gentoo ports it to libc++.
kind: host
aliases: roctx
summary: Tracing and annotation interfaces for ROCm programs
description: |
  ROC-TX lets a program mark events and ranges for a profiler. Where HIP has
  tracing hooks, ROC-tracer also reports the runtime's calls and GPU activity.
license_files: LICENSE
doc_files: README.md
repository: ROCm/roctracer
needs:
  python: build
  python-cppheaderparser: build
  clr: public
  comgr: link
  libatomic: link
  rocr-runtime: public
options:
  Python3_EXECUTABLE: "@python@"
  ROCM_PATH: "@rocm_path@"
edits:
  keep-warnings:
    file: CMakeLists.txt
    find: " -Werror"
    replace: ""
    reason: Turns off -Werror, since each newer compiler has new warnings.
  no-tests:
    file: CMakeLists.txt
    find: add_subdirectory(test)
    replace: ""
    reason: The tests need a GPU, and no option turns them off.
libraries: { roctracer64: "4", roctx64: "4" }
files:
  include/roctracer: devel
  lib/roctracer: runtime
cases:
  - when: { rocm: ..6.0 }
    options:
      FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
  - when: { prefixed: true }
    # Read in 5.7.1 and 6.4.1; the other releases are inferred.
    edits:
      keep-run-path:
        file: CMakeLists.txt
        find: set(ROCM_APPEND_PRIVLIB_RPATH "$ORIGIN/..")
        replace: set(ROCM_APPEND_PRIVLIB_RPATH "$ORIGIN/..;${CMAKE_INSTALL_RPATH}")
        reason: The plugins' own run path replaces the planned one, so HIP would not be found.
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md

  - when: { format: deb }
    # Debian's name: its own package has ROC-TX alone.
    devel_package: libroctx-dev
  # ROC-TX alone, where there is no CppHeaderParser.
  - when: { distro: debian-13 }
    cases:
      - &roctx-only
        patches:
          roctx-only.patch: Build ROC-TX alone, which needs no CppHeaderParser.
        cmake_dir: roctx-only
        languages: cxx
        needs: { python: null, python-cppheaderparser: null, clr: null, comgr: null, libatomic: null, rocr-runtime: null }
        options: { Python3_EXECUTABLE: null, ROCM_PATH: null, FILE_REORG_BACKWARD_COMPATIBILITY: null }
        edits: { keep-warnings: null, no-tests: null, keep-run-path: null }
        libraries: { roctracer64: null }
        files: { lib/roctracer: null }
  - when: { distro: rhel8, base: self }
    cases: [*roctx-only]
