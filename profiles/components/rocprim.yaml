# The distros change only its tests and documents.
kind: hip-headers
summary: Parallel primitives for AMD GPUs
description: |
  rocPRIM is a library of C++ templates for sorting, scanning, reducing and
  other building blocks of GPU programs.
license: MIT AND BSD-3-Clause
license_files: LICENSE.txt NOTICES.txt
doc_files: README.md
repository: ROCm/rocPRIM
test_option: BUILD_TEST
usage: { package: rocprim, target: "roc::rocprim", header: rocprim/rocprim.hpp }
cases:
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md NOTICES.txt
