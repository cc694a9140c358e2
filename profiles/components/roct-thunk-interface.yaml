kind: host
aliases: hsakmt libhsakmt rocm-thunk
releases: ..6.2
summary: User-space interface to the AMD GPU compute driver
description: |
  libhsakmt wraps the calls of the kernel's KFD driver for the HSA runtime.
license: MIT AND BSD-2-Clause
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/ROCT-Thunk-Interface
needs:
  pkg-config: build
  libdrm: public
  numa: public
options:
  BUILD_SHARED_LIBS: "ON"
  INCLUDE_PATH_COMPATIBILITY: "OFF"
libraries:
  hsakmt: "1"
files:
  include/hsakmt: devel
  lib/cmake/hsakmt: devel
  lib/pkgconfig/libhsakmt.pc: devel
cases:
  - when: { rocm: 6.2 }
    files:
      # Only AMD's static builds use these.
      lib/libhsakmt-staticdrm.a: drop
      lib/cmake/hsakmt-staticdrm: drop
  - when: { distro: fedora }
    package: hsakmt
