# Not taken over: Fedora and Gentoo change its default library folder, which each recipe sets. Gentoo silences warnings.
kind: project
summary: CMake modules that ROCm's projects are built with
description: |
  These CMake modules set up versions, install rules and package files in the
  same way for all of ROCm's libraries.
license_files: LICENSE
doc_files: README.md
repository: ROCm/rocm-cmake
files:
  share/rocm: tools
cases:
  - when: { rocm: 6.1.. }
    files:
      share/rocmcmakebuildtools: tools

  - when: { distro: fedora, prefixed: false, rocm: 6.4.. }
    edits:
      no-private-folders:
        file: share/rocmcmakebuildtools/cmake/ROCMInstallTargets.cmake
        find: if(PARSE_PRIVATE)
        replace: if(FALSE)
        reason: Fedora's own has no folders for private libraries, and file lists must fit both.
