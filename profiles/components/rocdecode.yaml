kind: video-engine
releases: 6.1..
summary: Video decoding on AMD GPUs
description: |
  rocDecode decodes H.264, HEVC, AV1 and VP9 on the GPU's video engine, and
  leaves the frames in GPU memory for HIP kernels. It needs Mesa's VA driver.
doc_files: README.md
repository: ROCm/rocDecode
cases:
  - when: { rocm: 7.14.. }
    options:
      # A second library, which decodes on the CPU with FFmpeg.
      ROCDECODE_ENABLE_HOST_DECODER: "OFF"
