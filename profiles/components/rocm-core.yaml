# Not taken over: Debian's switch for CPack and its warning about the version, and nixpkgs' reading of ROCM_PATH.
kind: host
summary: Library that reports the ROCm release
description: |
  rocm-core gives programs the version of the installed ROCm stack, as a header
  and as a library call.
license_files: copyright
doc_files: README.md
repository: ROCm/rocm-core
languages: cxx
options:
  ROCM_VERSION: "@rocm@"
  ROCM_LIBPATCH_VERSION: "@rocm_number@"
libraries:
  rocm-core: "1"
files:
  include/rocm-core: devel
  # These serve only AMD's own layout and installer.
  .info/version: drop
  lib/rocmmod: drop
  libexec/rocm-core: drop
cases:
  - when: { prefixed: true }
    # Builds read the release from here.
    files:
      .info/version: runtime
  - when: { rocm: ..5.7 }
    options:
      FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
  - when: { rocm: 6.4.. }
    files:
      lib/cmake/rocm-core: devel
  - when: { rocm: 7.1.. }
    license_files: LICENSE.md
    # A health check of AMD's own packages.
    files:
      bin/rdhc: drop
      share/rdhc: drop

  - when: { distro: fedora, prefixed: false }
    # Fedora's own has the headers there, and its other packages look for them there.
    files:
      include/rocm_*.h: devel
    hooks:
      rpm.install/headers: cp -p %{buildroot}%{_includedir}/rocm-core/rocm_*.h %{buildroot}%{_includedir}
