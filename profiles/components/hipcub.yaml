# Fedora and Debian change only what `follow-libdir` does.
kind: hip-headers
summary: Portable interface to parallel primitives on GPUs
description: |
  hipCUB is a library of C++ templates with the interface of CUB. It hands the
  work to rocPRIM.
license: BSD-3-Clause
license_files: LICENSE.txt NOTICES.txt
copyright: Advanced Micro Devices, Inc., NVIDIA Corporation and Duane Merrill
doc_files: README.md
repository: ROCm/hipCUB
test_option: BUILD_TEST
needs:
  rocprim: public
edits:
  follow-libdir:
    file: cmake/ROCMExportTargetsHeaderOnly.cmake
    find: set(ROCM_INSTALL_LIBDIR lib)
    replace: set(ROCM_INSTALL_LIBDIR ${CMAKE_INSTALL_LIBDIR})
    reason: The CMake package goes to `lib` whatever folder is asked for.
usage: { package: hipcub, target: "hip::hipcub", header: hipcub/hipcub.hpp }
