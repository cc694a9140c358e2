# Fedora keeps it from renaming the build type, which changes no flag of ours.
kind: host
aliases: hsa-amd-aqlprofile
# Earlier releases have no public source.
releases: 7.0..
summary: Library that builds profiling packets for AMD GPUs
description: |
  AQLprofile writes the queue packets that start and read performance counters
  and thread traces. The HSA runtime and the profilers load it.
license_files: LICENSE
doc_files: README.md
repository: ROCm/aqlprofile
needs:
  rocr-runtime: link
libraries:
  hsa-amd-aqlprofile64: "1"
cases:
  - when: { rocm: 7.1.. }
    # Inferred: AMD renamed most licence files for 7.1. The headers are in 7.2.
    license_files: LICENSE.md
    files:
      include/aqlprofile-sdk: devel

  - when: { format: deb }
    devel_package: libhsa-amd-aqlprofile64-1-dev
