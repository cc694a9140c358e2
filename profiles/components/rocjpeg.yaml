kind: video-engine
releases: 6.3..
summary: JPEG decoding on AMD GPUs
description: |
  rocJPEG decodes JPEG pictures on the GPU's video engine, and converts their
  colours with HIP kernels. It needs Mesa's VA driver.
doc_files: README.md
repository: ROCm/rocJPEG
targets_variable: GPU_TARGETS
supported_targets: >-
  gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1031 gfx1032 gfx1100 gfx1101 gfx1102 gfx1150 gfx1151
  gfx1152 gfx1153 gfx1200 gfx1201 gfx1250
cases:
  - when: { rocm: ..6.4 }
    targets_variable: AMDGPU_TARGETS
