# Only a source: each rocBLAS demands one exact version, and runs it from its tree.
kind: project
summary: Generator of matrix multiplication kernels
description: |
  Tensile writes and assembles the GPU kernels that rocBLAS multiplies
  matrices with.
license_files: LICENSE.md
repository: ROCm/Tensile
cases:
  - when: { rocm: 7.2.4.. }
    repository: ROCm/rocm-libraries
    subdir: shared/tensile
