# Debian hides private symbols and raises the soname to 7. Neither is needed; Fedora keeps upstream's soname too.
# Fedora's and Gentoo's other changes keep the flags and the symbols, which options and edits do here.
kind: host
aliases: rocm-smi
summary: Library and tool that monitor and control AMD GPUs
description: |
  ROCm SMI reads and sets the clocks, power limits and fans of AMD GPUs, and
  reports their load, memory use and temperature.
license: MIT AND NCSA
license_files: License.txt
doc_files: README.md
repository: ROCm/rocm_smi_lib
needs:
  python: run
options:
  # With any other type upstream adds -O0, which turns fortify off.
  CMAKE_BUILD_TYPE: Release
libraries:
  rocm_smi64: "1"
  oam: "1"
files:
  bin/rocm-smi: tools
  libexec/rocm_smi: tools
  include/rocm_smi: devel
  include/oam: devel
  lib/cmake/rocm_smi: devel
usage: { package: rocm_smi, target: rocm_smi64, header: rocm_smi/rocm_smi.h }
cases:
  - when: { rocm: ..6.1 }
    edits:
      writable-guard:
        file: include/rocm_smi/rocm_smi_utils.h
        find: operator=(const ScopeGuard& rhs)
        replace: operator=(ScopeGuard& rhs)
        reason: The operator writes to its argument, which gcc 14 refuses if that is const.
  - when: { rocm: ..6.0 }
    options:
      FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
  - when: { rocm: 6.1..6.4 }
    edits:
      keep-link-flags:
        file: CMakeLists.txt
        find: '"-Wl,--build-id=sha1")'
        replace: '"${CMAKE_SHARED_LINKER_FLAGS} -Wl,--build-id=sha1")'
        reason: Under clang upstream overwrites the linker flags, and RELRO is lost.
  - when: { rocm: 6.4.. }
    needs:
      pkg-config: build
      libdrm: public
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md

  - when: { distro: fedora nixos }
    package: rocm-smi
  - when: { format: deb }
    devel_package: librocm-smi-dev
    tools_package: rocm-smi
    takes_over:
      liboam-dev: devel
