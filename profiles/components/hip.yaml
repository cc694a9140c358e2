# Only a source: clr builds and installs it.
kind: project
summary: Headers of the HIP programming interface
description: |
  The part of HIP that is the same for every kind of GPU.
repository: ROCm/HIP
files:
  share/doc: null
cases:
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md
