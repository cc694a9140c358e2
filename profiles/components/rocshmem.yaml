# Not taken over: Fedora makes the library shared. nixpkgs changes nothing in its source.
kind: hip
releases: 6.4..
summary: OpenSHMEM for kernels on AMD GPUs
description: |
  rocSHMEM lets a running kernel put, get and synchronise data in the memory of
  other GPUs. It is a static library, to be linked with -fgpu-rdc.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rocSHMEM
targets_variable: GPU_TARGETS
supported_targets: gfx90a gfx942 gfx950
needs:
  mpi: public
options:
  ROCM_PATH: "@rocm_path@"
  ROCM_SYMLINK_LIBS: "OFF"
  # GPU code cannot be called across shared libraries.
  BUILD_SHARED_LIBS: "OFF"
  CMAKE_POSITION_INDEPENDENT_CODE: "ON"
  BUILD_EXAMPLES: "OFF"
  BUILD_FUNCTIONAL_TESTS: "OFF"
  BUILD_UNIT_TESTS: "OFF"
  USE_IPC: "ON"
  # It would build without MPI if it found none.
  CMAKE_REQUIRE_FIND_PACKAGE_MPI: "ON"
files:
  include/rocshmem: devel
  lib/cmake/rocshmem: devel
  lib/librocshmem*.a: devel
cases:
  - when: { rocm: "6.4" }
    needs:
      rocprim: link
      rocthrust: link
  - when: { rocm: 7.0.. }
    # Inferred: the first release that would read its number from a file of AMD's layout.
    options:
      EXPLICIT_ROCM_VERSION: "@rocm@"
  - when: { rocm: 7.1.. }
    files:
      bin/rocshmem_info: tools
  # Inferred: the releases that demand that file even when they are given the number, and then do not read it.
  - when: { rocm: 7.1..7.2 }
    options:
      rocm_version_file: /dev/null
  - when: { rocm: 7.14.. }
    needs:
      numa: link
      rocm-core: link
    cases:
      - when: { distro: fedora, prefixed: false }
        edits:
          version-header:
            file: src/build_info.cpp
            find: rocm-core/
            replace: ""
            reason: Fedora's rocm-core has its headers in no folder of their own.
  - when: { format: rpm }
    options:
      # Each MPI has a folder of its own.
      MPI_HOME: /usr/lib64/openmpi
