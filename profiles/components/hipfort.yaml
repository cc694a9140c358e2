kind: host
# Later releases have tags of their own, and a folder for each Fortran compiler.
releases: ..7.2
summary: Fortran interfaces to HIP and the ROCm libraries
description: |
  hipfort has Fortran modules for the HIP runtime and the maths libraries. The
  modules fit only the version of gfortran that built them.
license_files: LICENSE
repository: ROCm/hipfort
languages: c cxx fortran
needs:
  gfortran: public
  rocm-cmake: build
  clr: public
flags:
  # The static libraries must link with any compiler.
  -flto*: drop
  -ffat-lto-objects: drop
files:
  include/hipfort: devel
  lib/libhipfort-*.a: devel
  # Inferred from AMD's own package: a wrapper and Makefiles for its layout.
  bin/*: drop
  libexec/hipfort: drop
  share/hipfort: drop
cases:
  - when: { rocm: 6.0.. }
    # Inferred: the first release with a CMake package.
    files:
      lib/cmake/hipfort: devel
