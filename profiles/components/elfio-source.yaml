# Only ever an extra archive.
kind: project
summary: Reader and writer of ELF files
description: |
  The source of ELFIO, a git submodule of rocprofiler-sdk.
license: MIT
license_files: LICENSE.txt
copyright: Serge Lamikhov-Center
url: https://github.com/serge1/ELFIO/archive/8ae6cec5d60495822ecd57d736f66149da9b1830.tar.gz
top_folder: ELFIO-8ae6cec5d60495822ecd57d736f66149da9b1830
files:
  share/doc: null
