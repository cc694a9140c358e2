# The distros change only its tests, documents and warnings.
kind: hip-wrapper
summary: Portable interface to sparse linear algebra on GPUs
description: |
  hipSPARSE offers the interface of cuSPARSE, and hands the work to rocSPARSE.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/hipSPARSE
languages: cxx fortran
needs:
  gfortran: build
  rocsparse: link
options:
  BUILD_CLIENTS_SAMPLES: "OFF"
libraries:
  hipsparse: "4"
usage: { package: hipsparse, target: "roc::hipsparse", header: hipsparse/hipsparse.h }
cases:
  - when: { rocm: ..5.7 }
    libraries:
      hipsparse: "0"
  - when: { rocm: 6.0..6.4 }
    libraries:
      hipsparse: "1"
  - when: { rocm: 6.3.. }
    options:
      BUILD_CLIENTS_BENCHMARKS: "OFF"
