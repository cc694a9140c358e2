kind: hip
# No tag is known for later releases.
releases: 6.3..7.2
summary: Benchmark of copies between CPUs and AMD GPUs
description: |
  TransferBench measures simultaneous copies between the memories of CPUs and
  GPUs, made by CPU threads, GPU kernels or DMA engines.
license_files: LICENSE.md
repository: ROCm/TransferBench
targets_variable: GPU_TARGETS
needs:
  clr: link
  git: build
  numa: link
options:
  ROCM_PATH: "@rocm_path@"
files:
  bin/TransferBench: tools
cases:
  - when: { rocm: 7.1.. }
    # Inferred: the release that got a toolchain file, which would choose the compiler.
    options:
      CMAKE_TOOLCHAIN_FILE: /dev/null
  - when: { rocm: ..6.4 }
    targets_variable: AMDGPU_TARGETS GPU_TARGETS

  - when: { distro: fedora }
    package: rocm-transferbench
