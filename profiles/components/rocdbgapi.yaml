# Fedora builds it with clang, since gcc 16 has a new warning; `keep-warnings` does for that.
# From 6.4 it takes the names of GPUs from a file of libdrm, and only warns without it.
kind: host
aliases: rocm-dbgapi amd-dbgapi
summary: Interface for debuggers of AMD GPU code
description: |
  This library lets a debugger stop, step and inspect the wavefronts that run
  on AMD GPUs. ROCgdb is built on it.
doc_files: README.md
repository: ROCm/ROCdbgapi
needs:
  comgr: link
  rocr-runtime: link
edits:
  keep-warnings:
    file: CMakeLists.txt
    find: " -Werror"
    replace: ""
    reason: Turns off -Werror, since each newer compiler has new warnings.
  pkg-config-folder:
    file: CMakeLists.txt
    find: ${CMAKE_INSTALL_DATADIR}/pkgconfig
    replace: ${CMAKE_INSTALL_LIBDIR}/pkgconfig
    reason: The file names one CPU's library folder, so it cannot be shared.
libraries:
  rocm-dbgapi: "0"
files:
  include/amd-dbgapi: devel
  lib/cmake/amd-dbgapi: devel
  lib/pkgconfig/amd-dbgapi.pc: devel
usage: { package: amd-dbgapi, target: amd-dbgapi, header: amd-dbgapi/amd-dbgapi.h }
cases:
  - when: { rocm: ..6.3 }
    needs:
      # The names of the GPUs.
      hwdata: build run

  - when: { format: rpm }
    needs:
      # rpm reads the .pc file with it.
      pkg-config: build
  - when: { format: deb }
    devel_package: amd-dbgapi-dev
  - when: { format: nix, rocm: ..6.3 }
    options:
      PCI_IDS_PATH: "@path:hwdata@/share/hwdata/pci.ids"
