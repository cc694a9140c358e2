kind: hip-headers
summary: Portable interface to parallel primitives on GPUs
description: |
  hipCUB is a library of C++ templates with the interface of CUB. It hands the
  work to rocPRIM.
license: BSD-3-Clause
license_files: LICENSE.txt NOTICES.txt
copyright: Advanced Micro Devices, Inc., NVIDIA Corporation and Duane Merrill
repository: ROCm/hipCUB
needs:
  rocprim: public
usage: { package: hipcub, target: "hip::hipcub", header: hipcub/hipcub.hpp }
cases:
  - when: { rocm: 7.2.. }
    repository: ROCm/rocm-libraries
    subdir: projects/hipcub
