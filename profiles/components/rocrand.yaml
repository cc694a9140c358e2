kind: hip-library
summary: Random number generators for AMD GPUs
description: |
  rocRAND generates pseudo-random and quasi-random numbers on AMD GPUs. It can
  be called from the host, or from inside a HIP kernel.
license: MIT AND BSD-3-Clause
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
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md
  - when: { rocm: 7.2.. }
    repository: ROCm/rocm-libraries
    subdir: projects/rocrand
