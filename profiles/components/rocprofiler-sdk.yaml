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
  - when: { rocm: 7.2.. }
    repository: ROCm/rocm-systems
    subdir: projects/rocprofiler-sdk

  # Its forks of cereal, GOTCHA and PTL are git submodules.
  - when: { distro: "fedora, debian" }
    unavailable: &submodules it needs git submodules, which no archive holds
  - when: { distro: rhel8, base: self }
    unavailable: *submodules
  - when: { distro: rhel8, base: vendor }
    supplied_by: AMD
    min_version: ""
    runtime_package: rocprofiler-sdk@vendor_suffix@
    devel_package: rocprofiler-sdk@vendor_suffix@
    cases:
      - when: { rocm: 7.14.. }
        runtime_package: amdrocm-profiler-base@vendor_suffix@
        devel_package: amdrocm-profiler-base@vendor_suffix@
  - when: { format: nix }
    supplied_by: nixpkgs
