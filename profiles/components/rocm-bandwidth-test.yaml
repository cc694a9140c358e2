kind: host
releases: ..7.2
summary: Benchmark of memory copies on AMD GPUs
description: |
  The ROCm Bandwidth Test measures copies between the memory pools of CPUs and
  GPUs, and prints how they are connected.
license: MIT AND NCSA
repository: ROCm/rocm_bandwidth_test
needs:
  rocr-runtime: link
files:
  bin/rocm-bandwidth-test: tools
cases:
  - when: { rocm: 7.0.. }
    unavailable: from 7.0 it needs git submodules, which no archive holds; use transferbench
