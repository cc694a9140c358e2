# Only ever an extra archive.
kind: project
summary: Parallel tasking library
description: |
  The source of a fork of PTL, a git submodule of rocprofiler-sdk.
license: MIT
license_files: LICENSE
copyright: Jonathan R. Madsen
url: https://github.com/jrmadsen/PTL/archive/48df41625430d27ce43cf197fd467a8dda87cb45.tar.gz
top_folder: PTL-48df41625430d27ce43cf197fd467a8dda87cb45
files:
  share/doc: null
