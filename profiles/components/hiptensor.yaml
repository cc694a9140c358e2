kind: hip-library
summary: Tensor contraction and permutation on AMD GPUs
description: |
  hipTensor contracts, permutes and reduces tensors on the matrix cores of AMD
  GPUs, with kernels from Composable Kernel.
license_files: LICENSE
doc_files: README.md
repository: ROCm/hipTensor
languages: c cxx
memory_per_job: 6000
supported_targets: gfx908 gfx90a gfx940 gfx941 gfx942
needs:
  composable-kernel: link
options:
  # Both are on by default, and the tests download GoogleTest.
  HIPTENSOR_BUILD_SAMPLES: "OFF"
  HIPTENSOR_BUILD_TESTS: "OFF"
checks:
  whole-composable-kernel:
    command: grep -rqs device_contraction_operations.a @path:composable-kernel@/@libdir@/cmake/composable_kernel
    message: >-
      hipTensor needs Composable Kernel's contractions, which the distros' own packages leave out. Build
      composable-kernel from its recipe first.
libraries:
  hiptensor: "0"
cases:
  - when: { rocm: ..6.4 }
    targets_variable: AMDGPU_TARGETS
  - when: { rocm: 7.0.. }
    supported_targets: gfx908 gfx90a gfx942 gfx950
  - when: { rocm: 7.14.. }
    supported_targets: >-
      gfx908 gfx90a gfx942 gfx950 gfx1100 gfx1101 gfx1102 gfx1150 gfx1151 gfx1152 gfx1153 gfx1200
      gfx1201 gfx1250 gfx11-generic gfx12-generic
