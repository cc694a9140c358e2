# Gentoo patches the search for CHOLMOD, which is not linked here. Debian's one patch could not be read.
kind: hip-wrapper
summary: Portable interface to LAPACK routines on GPUs
description: |
  hipSOLVER offers the interface of cuSOLVER, and hands the work to rocSOLVER.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/hipSOLVER
needs:
  rocblas: link
  rocsolver: link
options:
  BUILD_FORTRAN_BINDINGS: "OFF"
libraries:
  hipsolver: "1"
usage: { package: hipsolver, target: "roc::hipsolver", header: hipsolver/hipsolver.h }
cases:
  - when: { rocm: ..6.4 }
    libraries:
      hipsolver: "0"
  - when: { rocm: 6.1.. }
    options:
      # rocSPARSE and SuiteSparse are then loaded when a program asks for them.
      BUILD_WITH_SPARSE: "OFF"
  - when: { rocm: 7.14.. }
    needs:
      lapack: link
    options:
      # Upstream's default clones OpenBLAS.
      HIPSOLVER_INTERNAL_LAPACK_BUILD: "OFF"
      HIPSOLVER_FIND_PACKAGE_LAPACK_CONFIG: "OFF"

  # Their own packages have the Fortran library, which has a soname from this release on.
  - when: { distro: fedora debian, rocm: 7.2.. }
    languages: cxx fortran
    needs:
      gfortran: build
    options:
      BUILD_FORTRAN_BINDINGS: "ON"
    libraries:
      hipsolver_fortran: "1"
    cases:
      - when: { format: deb }
        takes_over:
          libhipsolver-fortran-dev: devel
  - when: { format: nix, rocm: 6.1.. }
    needs:
      rocsparse: run
      suitesparse: run
    hooks:
      nix.attributes/loaded: |
        # It opens rocSPARSE and CHOLMOD by name.
        postFixup = "patchelf --add-rpath ${rocsparse}/lib:${suitesparse}/lib $out/lib/libhipsolver.so";
