# Debian hides private symbols, nixpkgs logs the filling of a cache that we skip, and only RHEL needs Fedora's compiler-rt.
kind: hip-library
summary: Fast Fourier transforms for AMD GPUs
description: |
  rocFFT computes real and complex Fourier transforms in up to three
  dimensions. It compiles the kernels for each size when they are first used.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rocFFT
languages: c cxx
needs:
  python: build
  sqlite: link
min_versions:
  sqlite: "3.36"
options:
  PYTHON3_EXE: "@python@"
  # Upstream's default downloads SQLite.
  SQLITE_USE_SYSTEM_PACKAGE: "ON"
  # Filling the cache takes hours, and kernels are compiled on first use without it.
  ROCFFT_KERNEL_CACHE_ENABLE: "OFF"
libraries:
  rocfft: "0"
files:
  lib/rocfft: runtime
  .info/*: drop
usage: { package: rocfft, target: "roc::rocfft", header: rocfft/rocfft.h }
cases:
  - when: { rocm: 6.4.. }
    license: MIT AND BSD-3-Clause
    options:
      Python3_EXECUTABLE: "@python@"
  - when: { rocm: 6.1..6.4, prefixed: true }
    edits:
      keep-run-path:
        file: library/src/CMakeLists.txt
        find: INSTALL_RPATH "${APPEND_ROCMLIB_RPATH}"
        replace: INSTALL_RPATH "${APPEND_ROCMLIB_RPATH};${CMAKE_INSTALL_RPATH}"
        reason: The helper's own run path replaces the planned one, so hipRTC would not be found.
  - when: { rocm: 7.1..7.2 }
    edits:
      older-sqlite:
        file: cmake/sqlite.cmake
        find: SQLite3 3.50.2
        replace: SQLite3 3.36
        reason: &sqlite Distros fix their SQLite without raising its version.
  - when: { rocm: "7.14" }
    edits:
      older-sqlite: { file: cmake/sqlite.cmake, find: SQLite3 3.51.3, replace: SQLite3 3.36, reason: *sqlite }

  - when: { distro: rhel8 }
    archives:
      sqlite-source: rocFFT needs SQLite 3.36, and the system's is 3.26.
    needs:
      sqlite: null
    virtual_packages:
      bundled(sqlite) = 3.50.2: runtime
    options:
      SQLITE_USE_SYSTEM_PACKAGE: "OFF"
      FETCHCONTENT_SOURCE_DIR_SQLITE_LOCAL: "@source:sqlite-source@"
