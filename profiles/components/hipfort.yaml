# Fedora makes the library shared, and adapts the wrapper hipfc, which is not built.
kind: host
# It has tags of its own. Fedora builds 7.14.0; later ones have a library for each interface.
releases: ..7.2, 7.14.0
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
  # HIP's CMake package looks for these.
  comgr: link
  device-libs: build
  rocr-runtime: link
options:
  # It refuses RelWithDebInfo.
  CMAKE_BUILD_TYPE: Release
files:
  include/hipfort: devel
  lib/libhipfort-*.a: devel
cases:
  - when: { rocm: ..7.2 }
    edits:
      no-wrapper:
        file: CMakeLists.txt
        find: ADD_SUBDIRECTORY(${CMAKE_SOURCE_DIR}/bin)
        replace: ""
        reason: The wrapper hipfc is for AMD's layout, and its build needs /bin/cp and a CMake before 4.
  - when: { rocm: 6.0.. }
    # Inferred: the first release with a CMake package.
    files:
      lib/cmake/hipfort: devel
  - when: { rocm: 7.14.. }
    tag: rocm-@rocm@
    options:
      # Inferred from a later release. It would name the folders after the Fortran compiler.
      HIPFORT_MULTITOOLCHAIN_LAYOUT: "OFF"
