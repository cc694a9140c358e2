# The distros' other changes are to its tests and documents, and Debian hides private symbols.
kind: hip-library
summary: Sparse linear algebra for AMD GPUs
description: |
  rocSPARSE multiplies, converts and factorises sparse matrices and vectors on
  AMD GPUs.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rocSPARSE
languages: c cxx
memory_per_job: 2000
needs:
  rocprim: link
libraries:
  rocsparse: "1"
usage: { package: rocsparse, target: "roc::rocsparse", header: rocsparse/rocsparse.h }
cases:
  - when: { rocm: ..5.7 }
    libraries:
      rocsparse: "0"
  - when: { rocm: ..6.3 }
    languages: c cxx fortran
    needs:
      gfortran: build
  - when: { rocm: 6.0.. }
    needs:
      rocblas: link
    options:
      # It would build without rocBLAS if it found none.
      CMAKE_REQUIRE_FIND_PACKAGE_rocblas: "ON"
  - when: { rocm: 7.0.. }
    needs:
      roctracer: link
    edits:
      any-rocblas:
        file: CMakeLists.txt
        find: find_package(rocblas
        replace: "find_package(rocblas) #"
        reason: It asks for version 4, and so takes rocBLAS 5 for missing.

  - when: { format: deb, rocm: 6.0.. }
    # Debian builds without it.
    needs:
      rocblas: null
    options:
      BUILD_WITH_ROCBLAS: "OFF"
      CMAKE_REQUIRE_FIND_PACKAGE_rocblas: null
    edits:
      any-rocblas: null
