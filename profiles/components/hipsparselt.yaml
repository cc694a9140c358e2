# The distros change its copy of TensileLite as they do hipBLASLt's; see that profile.
kind: tensilelite
releases: 6.0..
summary: Matrix multiplication with structured sparsity for AMD GPUs
description: |
  hipSPARSELt prunes, compresses and multiplies matrices in which two of every
  four values are zero, on GPUs that have instructions for them.
doc_files: README.md
repository: ROCm/hipSPARSELt
supported_targets: gfx942 gfx950
needs:
  hipsparse: public
options:
  HIPSPARSELT_ENABLE_MARKER: "OFF"
libraries:
  hipsparselt: "0"
usage: { package: hipsparselt, target: "roc::hipsparselt", header: hipsparselt/hipsparselt.h }
cases:
  - when: { rocm: ..7.0 }
    unavailable: before 7.1 its build clones a commit of hipBLASLt that is in no release
  - when: { rocm: 7.1.. }
    sparse: projects/hipsparselt projects/hipblaslt shared
  - when: { rocm: "7.1" }
    # It reads the first, and the hipBLASLt inside it the second.
    targets_variable: AMDGPU_TARGETS GPU_TARGETS
    options:
      Tensile_CPU_THREADS: "@jobs@"
    edits:
      keep-libdir:
        file: CMakeLists.txt
        find: set(CMAKE_INSTALL_LIBDIR
        replace: set(UNUSED_INSTALL_LIBDIR
        reason: The library belongs in the distro's library folder.
  - when: { rocm: 7.2.. }
    options:
      HIPSPARSELT_BUILD_TESTING: "OFF"
      HIPSPARSELT_ENABLE_CLIENT: "OFF"
      HIPSPARSELT_ENABLE_OPENMP: "OFF"
  - when: { rocm: "7.2" }
    sparse: >-
      projects/hipsparselt projects/hipblaslt/tensilelite projects/hipblaslt/cmake
      projects/hipblaslt/device-library shared/origami
  - when: { rocm: 7.14.. }
    supported_targets: gfx942 gfx950 gfx1250
  - when: { rocm: 10.1.. }
    sparse: >-
      projects/hipsparselt projects/hipblaslt/tensilelite projects/hipblaslt/cmake
      projects/hipblaslt/device-library projects/hipblaslt/library/include shared/origami
      shared/stinkytofu

  - when: { format: deb, rocm: 6.4.. }
    # The generator is handed this compiler, and assembles with it too.
    tools:
      cxx: "@llvm_bin@/clang++"
