kind: hip-headers
releases: 6.3..
summary: Types that hipBLAS and hipBLASLt share
description: |
  One header with the status codes and enumerations of hipBLAS and hipBLASLt.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/hipBLAS-common
# It needs no HIP, but CMake looks for a C++ compiler.
toolchain: host
needs:
  { llvm-project: null, hipcc: null, clr: null, device-libs: null, comgr: null, rocr-runtime: null, gtest: null }
