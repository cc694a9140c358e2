# Only ever an extra archive.
kind: project
summary: YAML for C++
description: |
  The source of yaml-cpp, a git submodule of rocprofiler-sdk.
license: MIT
license_files: LICENSE
copyright: Jesse Beder
url: https://github.com/jbeder/yaml-cpp/archive/1d8ca1f35eb3a9c9142462b28282a848e5d29a91.tar.gz
top_folder: yaml-cpp-1d8ca1f35eb3a9c9142462b28282a848e5d29a91
files:
  share/doc: null
