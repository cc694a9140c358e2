# Only a source: each rocBLAS demands one exact version, and runs it from its tree.
kind: project
summary: Generator of matrix multiplication kernels
description: |
  Tensile writes and assembles the GPU kernels that rocBLAS multiplies
  matrices with.
license_files: LICENSE.md
repository: ROCm/Tensile
edits:
  chosen-python:
    file: Tensile/cmake/TensileConfig.cmake
    find: set(CommandLine ${Script}
    replace: set(CommandLine ${Python3_EXECUTABLE} ${Script}
    reason: The script's first line would run the system's python3, which is too old or missing.
files:
  share/doc: null
cases:
  - when: { rocm: 7.2.4.. }
    repository: ROCm/rocm-libraries
    subdir: shared/tensile
