kind: hip
releases: 6.2..
summary: Tracing and profiling of ROCm programs
description: |
  ROCprofiler-SDK traces API calls, kernels and copies, and collects hardware
  counters. rocprofv3 is its command-line tool.
repository: ROCm/rocprofiler-sdk
libraries:
  rocprofiler-sdk: "1"
cases:
  # Its forks of cereal, GOTCHA and PTL are git submodules.
  - when: { distro: fedora debian }
    unavailable: &submodules it needs git submodules, which no archive holds
  - when: { distro: rhel8, base: self }
    unavailable: *submodules
