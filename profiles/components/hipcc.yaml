# Debian and Gentoo write in their paths of clang and the bitcode, as these edits do.
kind: host
summary: Compiler driver for HIP
description: |
  hipcc runs clang with the options and libraries that a HIP program needs.
  hipconfig prints where the parts of the installation are.
doc_files: README.md
repository: ROCm/HIPCC
needs:
  llvm-project: run
  device-libs: run
options:
  HIPCC_BACKWARD_COMPATIBILITY: "OFF"
edits:
  find-clang:
    file: src/hipBin_base.h
    find: string hipClangPathEnv_ = "";
    replace: string hipClangPathEnv_ = "@llvm_bin@";
    reason: clang is not in AMD's place. HIP_CLANG_PATH still overrides this.
files:
  bin/hipcc*: tools
  bin/hipconfig*: tools
cases:
  - when: { rocm: ..6.2 }
    # Inferred: the last release whose `hipcc` starts the Perl driver.
    needs:
      perl: run
    edits:
      find-clang-from-perl:
        file: bin/hipvars.pm
        find: $ENV{'HIP_CLANG_PATH'} //
        replace: $ENV{'HIP_CLANG_PATH'} // "@llvm_bin@" //
        reason: clang is not in AMD's place.
    files:
      bin/hipvars.pm: tools
  - when: { rocm: ..5.7, prefixed: false }
    edits:
      keep-header-order:
        file: bin/hipcc.pl
        find: -isystem \"$HIP_INCLUDE_PATH
        replace: -idirafter \"$HIP_INCLUDE_PATH
        reason: With /usr/include ahead of libstdc++'s folder, its include_next finds nothing.
      find-rocm:
        file: bin/hipvars.pm
        find: // "/opt/rocm";
        replace: // "$HIP_PATH";
        reason: ROCm is where hipcc is, not in /opt/rocm.
    cases:
      - when: { format: rpm }
        edits:
          module-of-hipcc:
            file: bin/hipcc.pl
            find: &lib use lib "$base_dir/";
            replace: &shared-lib use lib "$base_dir/../share/hipcc";
            reason: &moved The Perl module is moved out of the folder of programs.
          module-of-hipconfig: { file: bin/hipconfig.pl, find: *lib, replace: *shared-lib, reason: *moved }
        hooks:
          rpm.install/module: |
            mkdir -p %{buildroot}%{_datadir}/hipcc
            mv %{buildroot}%{_bindir}/hipvars.pm %{buildroot}%{_datadir}/hipcc
        files: { bin/hipvars.pm: null, share/hipcc: tools }
  - when: { rocm: 6.3.. }
    files:
      bin/*.pl: drop
      bin/*.pm: drop

  - when: { distro: fedora debian }
    edits:
      find-bitcode:
        file: src/hipBin_base.h
        find: string deviceLibPathEnv_ = "";
        replace: string deviceLibPathEnv_ = "@llvm_prefix@/lib/clang/@llvm@/@amdgcn@/bitcode";
        reason: hipcc's guess would hide the bitcode in clang's resource folder.
  - when: { distro: fedora }
    version: "@llvm@.@rocm@"
    min_version: "@llvm@"
    runtime_package: hipcc
    tools_package: hipcc

  - when: { format: deb }
    min_version: ""
    tools_package: hipcc
    needs:
      clang-runtime: run
    cases:
      - when: { rocm: "7.2" }
        # That of another series runs another clang.
        min_version: "@series@"
        below_version: "@next_series@"
