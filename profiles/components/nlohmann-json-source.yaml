# Only ever an extra archive.
kind: project
summary: JSON for C++
description: |
  The source of nlohmann/json, for rocprofiler-sdk, and for MIOpen and MIGraphX
  on distros whose own is too old.
license_files: LICENSE.MIT
copyright: Niels Lohmann
repository: nlohmann/json
tag: v3.11.3
# That of Debian's copy of the tag's archive.
sha256: 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
files:
  share/doc: null
