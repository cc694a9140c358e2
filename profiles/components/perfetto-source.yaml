# Only ever an extra archive.
kind: project
summary: Tracing library
description: |
  The source of Perfetto, a git submodule of rocprofiler-sdk.
license: Apache-2.0
license_files: LICENSE
copyright: The Android Open Source Project
url: https://github.com/google/perfetto/archive/eb5ef24c58d13cec289d733d03f0f3f0ed321b12.tar.gz
top_folder: perfetto-eb5ef24c58d13cec289d733d03f0f3f0ed321b12
files:
  share/doc: null
