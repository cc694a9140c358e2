# The distros' changes are to its clients, or remove the need for git.
kind: hip-wrapper
summary: Portable interface to basic linear algebra on GPUs
description: |
  hipBLAS offers the interface of cuBLAS, and hands the work to rocBLAS and
  rocSOLVER.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/hipBLAS
languages: cxx fortran
needs:
  gfortran: build
  git: build
  python: build
  rocblas: link
  rocsolver: link
libraries:
  hipblas: "3"
usage: { package: hipblas, target: "roc::hipblas", header: hipblas/hipblas.h }
cases:
  - when: { rocm: ..5.7 }
    libraries:
      hipblas: "1"
  - when: { rocm: 6.0..6.4 }
    libraries:
      hipblas: "2"
  - when: { rocm: 6.3.. }
    needs:
      hipblas-common: public
