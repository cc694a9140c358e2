# The distros change its tests and documents, and Debian hides private symbols.
kind: hip-library
summary: Random number generators for AMD GPUs
description: |
  rocRAND generates pseudo-random and quasi-random numbers on AMD GPUs. It can
  be called from the host, or from inside a HIP kernel.
license: MIT AND BSD-3-Clause
doc_files: README.md
repository: ROCm/rocRAND
needs:
  gtest: test
test_option: BUILD_TEST
libraries:
  rocrand: "1"
usage: { package: rocrand, target: "roc::rocrand", header: rocrand/rocrand.h }
cases:
  - when: { rocm: ..5.7 }
    # The tag's archive has no hipRAND submodule, so hipRAND is a later stage.
    options:
      BUILD_HIPRAND: "OFF"
  - when: { rocm: 6.2.. }
    # The Sobol tables are assembled.
    languages: cxx asm
  - when: { rocm: 6.4.. }
    # For rocrand_common.h. Inferred: the first release that has that code.
    license: MIT AND BSD-3-Clause AND BSL-1.0
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md
  - when: { rocm: "7.2" }
    patches:
      rocrand-under-hiprtc.patch: libstdc++ 15 clashes with hipRTC's traits, so MIOpen's dropout kernels do not compile.
