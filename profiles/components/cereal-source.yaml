# Only ever an extra archive.
kind: project
summary: Serialisation for C++
description: |
  The source of a fork of cereal, a git submodule of rocprofiler-sdk.
license: BSD-3-Clause
license_files: LICENSE
copyright: Randolph Voorhies and Shane Grant
url: https://github.com/jrmadsen/cereal/archive/e736e75d9d8cd4cc01614f21097f185dc2c6a6bc.tar.gz
top_folder: cereal-e736e75d9d8cd4cc01614f21097f185dc2c6a6bc
files:
  share/doc: null
