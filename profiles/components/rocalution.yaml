# Not taken over: nixpkgs builds it with OpenMP and MPI. Neither it nor Fedora changes the source.
kind: hip-library
summary: Iterative solvers for sparse systems on AMD GPUs
description: |
  rocALUTION offers iterative solvers and preconditioners for sparse linear
  systems, which run on CPUs or on AMD GPUs.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rocALUTION
needs:
  rocblas: link
  rocsparse: link
  rocprim: link
  rocrand: link
options:
  BUILD_CLIENTS_SAMPLES: "OFF"
  SUPPORT_HIP: "ON"
  # Without FindHIP.cmake it builds a library for CPUs only, and says nothing.
  CMAKE_MODULE_PATH: "@path:clr@/@libdir@/cmake/hip"
  CMAKE_REQUIRE_FIND_PACKAGE_HIP: "ON"
  ROCM_PATH: "@rocm_path@"
  HIP_ROOT_DIR: "@rocm_path@"
  # Not every HIP compiler comes with an OpenMP runtime.
  SUPPORT_OMP: "OFF"
edits:
  compile-with-flags:
    file: src/CMakeLists.txt
    find: hip_add_library(rocalution_hip
    replace: add_library(rocalution_hip
    reason: FindHIP's own rule runs the compiler without the distro's flags.
  compile-as-hip:
    file: src/CMakeLists.txt
    find: roc::rocprim roc::rocrand)
    replace: roc::rocprim roc::rocrand hip::device)
    reason: This gives the GPU targets to CMake's own rule.
libraries: { rocalution: "1", rocalution_hip: "1" }
usage: { package: rocalution, target: "roc::rocalution", header: rocalution/rocalution.hpp }
cases:
  - when: { rocm: ..5.7 }
    libraries: { rocalution: "0", rocalution_hip: "0" }
  - when: { rocm: ..6.4 }
    targets_variable: AMDGPU_TARGETS
