# The distros make the same edit. Their other changes are for libc++ and the tests.
kind: hip-headers
summary: Parallel algorithms for AMD GPUs
description: |
  rocThrust is a port of the Thrust template library to HIP. It offers
  containers, iterators and algorithms that run on AMD GPUs.
license: Apache-2.0 AND BSD-2-Clause AND BSD-3-Clause AND BSL-1.0 AND MIT
license_files: LICENSE NOTICES.txt
copyright: Advanced Micro Devices, Inc. and NVIDIA Corporation
doc_files: README.md
repository: ROCm/rocThrust
test_option: BUILD_TEST
needs:
  rocprim: public
files:
  include/@id@: null
  include/thrust: devel
edits:
  follow-libdir:
    file: cmake/ROCMExportTargetsHeaderOnly.cmake
    find: set(ROCM_INSTALL_LIBDIR lib)
    replace: set(ROCM_INSTALL_LIBDIR ${CMAKE_INSTALL_LIBDIR})
    reason: The CMake package goes to `lib` whatever folder is asked for.
usage: { package: rocthrust, target: "roc::rocthrust", header: thrust/device_vector.h }
cases:
  - when: { rocm: 6.4.. }
    languages: c cxx
    needs:
      sqlite: test
