# Only ever an extra archive.
kind: project
summary: Formatting library for C++
description: |
  The source of fmt 10, a git submodule of rocprofiler-sdk.
license: MIT
license_files: LICENSE
copyright: Victor Zverovich and contributors
repository: fmtlib/fmt
tag: 10.2.1
files:
  share/doc: null
