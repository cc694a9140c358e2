kind: host
releases: ..6.1
summary: Script that compiles OpenCL kernels for AMD GPUs
description: |
  clang-ocl runs clang with the options and bitcode libraries that turn an
  OpenCL source file into a code object.
license_files: LICENSE
repository: ROCm/clang-ocl
binaries: false
needs:
  rocm-cmake: build
  llvm-project: build run
  device-libs: build run
options:
  CLANG_BIN: "@llvm_bin@"
  BITCODE_DIR: "@path:device-libs@/amdgcn/bitcode"
files:
  bin/clang-ocl: tools
cases:
  - when: { distro: fedora debian }
    options:
      BITCODE_DIR: "@bitcode@"
  - when: { format: nix }
    needs:
      clr: build
