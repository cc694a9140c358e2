# Only ever an extra archive.
kind: project
summary: Library that wraps function calls
description: |
  The source of a fork of GOTCHA, a git submodule of rocprofiler-sdk.
license: LGPL-2.1-only
license_files: COPYRIGHT
copyright: Lawrence Livermore National Security, LLC
url: https://github.com/ROCm/GOTCHA/archive/b944da10ff9b3364ef2e4b12e02cb2464e05dd48.tar.gz
top_folder: GOTCHA-b944da10ff9b3364ef2e4b12e02cb2464e05dd48
files:
  share/doc: null
