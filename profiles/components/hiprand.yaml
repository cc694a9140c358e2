kind: hip-wrapper
summary: Portable interface to random number generators on GPUs
description: |
  hipRAND offers the interface of cuRAND, and hands the work to rocRAND.
repository: ROCm/hipRAND
needs:
  rocrand: public
  gtest: test
test_option: BUILD_TEST
libraries:
  hiprand: "1"
usage: { package: hiprand, target: "hip::hiprand", header: hiprand/hiprand.h }
cases:
  - when: { rocm: ..5.7, format: [rpm, deb] }
    # It was a submodule of rocRAND.
    part_of: rocrand
    options:
      rocrand_DIR: "@staged@/@libdir@/cmake/rocrand"
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md
  - when: { rocm: 7.2.. }
    repository: ROCm/rocm-libraries
    subdir: projects/hiprand
