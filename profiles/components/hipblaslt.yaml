# Not taken over: nixpkgs compresses the tables and reworks the generator's jobs, for the size limits of its builders.
# Fedora, Debian and Gentoo patch in their nanobind, Origami and tool paths, which options and PATH do here, and remove
# the need for git, which is declared here.
kind: tensilelite
releases: 6.0..
summary: Matrix multiplication with flexible layouts for AMD GPUs
description: |
  hipBLASLt multiplies matrices with a choice of data layouts, types and fused
  epilogues, and picks among tuned kernels by heuristics.
doc_files: README.md
repository: ROCm/hipBLASLt
supported_targets: gfx90a gfx940 gfx941 gfx942
libraries:
  hipblaslt: "0"
usage: { package: hipblaslt, target: "roc::hipblaslt", header: hipblaslt/hipblaslt.h }
cases:
  - when: { rocm: ..6.2 }
    needs:
      hipblas: public
  - when: { rocm: 6.3.. }
    needs:
      hipblas-common: public
  - when: { rocm: ..7.0 }
    targets_variable: AMDGPU_TARGETS
    # The generator is installed into a virtual environment, from what the system has.
    needs:
      python-venv: build
    env:
      PIP_NO_INDEX: "1"
      PIP_NO_DEPS: "1"
      # pip reads this one the wrong way round: 0 turns isolation off.
      PIP_NO_BUILD_ISOLATION: "0"
    edits:
      keep-libdir:
        file: CMakeLists.txt
        find: set(CMAKE_INSTALL_LIBDIR
        replace: set(UNUSED_INSTALL_LIBDIR
        reason: The library belongs in the distro's library folder.
  - when: { rocm: 6.2..6.3 }
    edits:
      one-assembler:
        file: tensilelite/Tensile/Ops/gen_assembly.sh
        find: toolchain=${rocm_path}/llvm/bin/clang++
        replace: toolchain=${TENSILE_ROCM_ASSEMBLER_PATH}
        reason: The extra operations must use the assembler that was checked before the build.
  - when: { rocm: 6.3..7.0 }
    options:
      HIPBLASLT_ENABLE_MARKER: "OFF"
  - when: { rocm: "7.0" }
    options:
      USE_ROCROLLER: "OFF"

  # The lists before 7.1 are those of development trees near each release.
  - when: { rocm: 6.2.. }
    supported_targets: gfx90a gfx940 gfx941 gfx942 gfx1100 gfx1101
  - when: { rocm: 6.3.. }
    supported_targets: gfx908 gfx90a gfx942 gfx1100 gfx1101 gfx1200 gfx1201
  - when: { rocm: 7.0.. }
    supported_targets: >-
      gfx908 gfx90a gfx942 gfx950 gfx1100 gfx1101 gfx1103 gfx1150 gfx1151 gfx1200 gfx1201
    libraries:
      hipblaslt: "1"
  - when: { rocm: 7.1.. }
    options:
      HIPBLASLT_ENABLE_CLIENT: "OFF"
      HIPBLASLT_ENABLE_MARKER: "OFF"
      # rocRoller would download its own dependencies.
      HIPBLASLT_ENABLE_ROCROLLER: "OFF"
    files:
      include/hipblaslt-*.h: devel
  # Debian has its kernels at 7.2.4, with no patch.
  - when: { rocm: 7.2.4.. }
    supported_targets: >-
      gfx908 gfx90a gfx942 gfx950 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1200 gfx1201
  - when: { rocm: 7.14.. }
    supported_targets: >-
      gfx908 gfx90a gfx942 gfx950 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153
      gfx1200 gfx1201 gfx1250
    options:
      HIPBLASLT_ENABLE_MXDATAGENERATOR: "OFF"

  - when: { format: deb, rocm: 6.4.. }
    # The generator is handed this compiler, and assembles with it too.
    tools:
      cxx: "@llvm_bin@/clang++"
  - when: { format: deb, rocm: ..6.4, prefixed: false }
    # Debian's libhipblaslt1 has `hipblaslt/library`, so soname 0 gets a folder of its own. Inferred for the last file.
    options:
      HIPBLASLT_TENSILE_LIBRARY_DIR: "@prefix@/@libdir@/hipblaslt/0"
    files:
      lib/@id@: null
      lib/hipblaslt/0: runtime
    edits:
      versioned-kernels:
        file: library/src/amd_detail/rocblaslt/src/tensile_host.cpp
        find: &shared /hipblaslt/library
        replace: &versioned /hipblaslt/0/library
        reason: &together With a folder of kernels for each soname, two of them install together.
      versioned-operations:
        file: library/src/amd_detail/hipblaslt-ext-op.cpp
        find: *shared
        replace: *versioned
        reason: *together
      versioned-transforms:
        file: library/src/amd_detail/rocblaslt/src/rocblaslt_transform.cpp
        find: *shared
        replace: *versioned
        reason: *together
  - when: { format: deb, rocm: 7.0.., prefixed: false }
    files:
      lib/@id@: null
      lib/hipblaslt/library: runtime
