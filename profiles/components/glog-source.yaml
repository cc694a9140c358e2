# Only ever an extra archive.
kind: project
summary: Google's logging library
description: |
  The source of glog, for the profiler libraries on distros whose own is too
  old.
license: BSD-3-Clause
license_files: COPYING
copyright: Google Inc.
repository: google/glog
tag: v0.7.1
files:
  share/doc: null
