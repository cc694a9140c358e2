# Fedora's other changes are not needed. It guards <array> against libstdc++'s assertions, which our flags keep from the
# GPU, and mends comgr's link for a shared libLLVM, where ours is static. Its two changes to how clang detects HIP could
# not be read; ours finds HIP by clr's `share/hip/version`.
kind: host
aliases: llvm rocm-llvm
summary: AMD's fork of LLVM, Clang and LLD
description: |
  The compiler, assembler and linker for AMD GPUs. It is a snapshot of LLVM's
  main branch with AMD's changes, and installs beside the system's own LLVM.
license: Apache-2.0 WITH LLVM-exception
license_files: llvm/LICENSE.TXT
copyright: The LLVM Project's contributors, and Advanced Micro Devices, Inc.
repository: ROCm/llvm-project
cmake_dir: llvm
languages: c cxx asm
memory_per_job: 2000
needs:
  python: build
  perl: build
  zlib: public
  zstd: public
env:
  # compiler-rt is a build within the build.
  CMAKE_BUILD_PARALLEL_LEVEL: "@jobs@"
options:
  CMAKE_INSTALL_PREFIX: "@llvm_prefix@"
  CMAKE_INSTALL_LIBDIR: lib
  # Static, so that comgr never shares a process with a second libLLVM, such as Mesa's.
  BUILD_SHARED_LIBS: "OFF"
  LLVM_ENABLE_PROJECTS: clang;lld
  LLVM_ENABLE_RUNTIMES: compiler-rt
  LLVM_TARGETS_TO_BUILD: AMDGPU;Native
  LLVM_ENABLE_ZLIB: FORCE_ON
  LLVM_ENABLE_ZSTD: FORCE_ON
  LLVM_ENABLE_LIBXML2: "OFF"
  LLVM_ENABLE_LIBEDIT: "OFF"
  LLVM_INCLUDE_BENCHMARKS: "OFF"
  LLVM_INCLUDE_EXAMPLES: "OFF"
  LLVM_INCLUDE_TESTS: "OFF"
  LLVM_PARALLEL_LINK_JOBS: "1"
  CLANG_DEFAULT_LINKER: lld
  CLANG_ENABLE_AMDCLANG: "ON"
  CLANG_ENABLE_STATIC_ANALYZER: "OFF"
  ENABLE_LINKER_BUILD_ID: "ON"
  Python3_EXECUTABLE: "@python@"
  # The new clang builds compiler-rt, and would refuse gcc's flags from the environment. Programs link
  # its builtins, and one object without CET or BTI marks would turn those off for the whole program.
  BUILTINS_CMAKE_ARGS: &runtime-flags "\
    -DCMAKE_C_FLAGS=@clang_flags@;-DCMAKE_CXX_FLAGS=@clang_flags@;-DCMAKE_ASM_FLAGS=@cfi_flag@;\
    -DCMAKE_EXE_LINKER_FLAGS=-Wl,-z,relro,-z,now,-z,noexecstack;\
    -DCMAKE_SHARED_LINKER_FLAGS=-Wl,-z,relro,-z,now,-z,noexecstack"
  RUNTIMES_CMAKE_ARGS: *runtime-flags
  # It would build the sanitizers' common code even where they are off.
  COMPILER_RT_BUILD_CTX_PROFILE: "OFF"
  COMPILER_RT_BUILD_LIBFUZZER: "OFF"
  COMPILER_RT_BUILD_MEMPROF: "OFF"
  COMPILER_RT_BUILD_ORC: "OFF"
  COMPILER_RT_BUILD_XRAY: "OFF"
cases:
  - when: { rocm: ..6.4 }
    options:
      CLANG_ENABLE_ARCMT: "OFF"
  - when: { rocm: ..6.3 }
    options:
      # It came with LLVM 19.
      COMPILER_RT_BUILD_CTX_PROFILE: null

  - when: { distro: fedora }
    # Fedora counts by the LLVM major. The release follows it, so that each one is an upgrade.
    version: "@llvm@.@rocm@"
    min_version: "@llvm@"
    package: rocm-llvm
    runtime_package: rocm-clang
    tools_package: rocm-clang
    devel_package: rocm-clang-devel
    virtual_packages:
      bundled(llvm-project) = @llvm@: tools
    options:
      # Fedora's ROCm compiler has none, and old ones do not build against new kernel headers.
      COMPILER_RT_BUILD_SANITIZERS: "OFF"
      COMPILER_RT_BUILD_GWP_ASAN: "OFF"
      # This lld refuses the symbol versions that Fedora's binutils write: its bug 2415065.
      CLANG_DEFAULT_LINKER: null
    files:
      "@llvm_folder@/bin": tools
      "@llvm_folder@/include": devel
      "@llvm_folder@/lib/*.a": devel
      "@llvm_folder@/lib/*.so": devel
      "@llvm_folder@/lib/cmake": devel
      "@llvm_folder@/share": drop
    # Fedora's packages. Those of clang bring the others, since recipes ask only for them.
    packages:
      rocm-clang:
        needs: rocm-clang@suffix@-libs rocm-clang@suffix@-runtime-devel rocm-lld rocm-llvm
      rocm-clang-devel:
        needs: rocm-llvm-devel
      rocm-clang@suffix@-libs:
        summary: Shared libraries of AMD's Clang
        files: "@llvm_folder@/lib/libclang*.so.*"
        needs: rocm-llvm@suffix@-libs
      rocm-clang@suffix@-runtime-devel:
        summary: Built-in headers and functions of AMD's Clang
        files: "@llvm_folder@/lib/clang/@llvm@/include @llvm_folder@/lib/clang/@llvm@/lib/*linux*"
        needs: rocm-llvm@suffix@-filesystem
        fields: { Provides: "rocm-clang@suffix@-runtime-static = %{version}-%{release}" }
      rocm-lld:
        summary: Linker of AMD's LLVM
        files: "@llvm_folder@/bin/lld* @llvm_folder@/bin/ld*.lld @llvm_folder@/bin/wasm-ld"
        needs: rocm-llvm@suffix@-filesystem
      rocm-llvm:
        summary: Tools of AMD's LLVM
        files: "@llvm_folder@/bin/llvm-* @llvm_folder@/bin/llc @llvm_folder@/bin/opt"
        needs: rocm-llvm@suffix@-libs
      rocm-llvm@suffix@-libs:
        summary: Shared libraries of AMD's LLVM
        files: "@llvm_folder@/lib/libLTO.so.* @llvm_folder@/lib/libRemarks.so.*"
        needs: rocm-llvm@suffix@-filesystem
      rocm-llvm-devel:
        summary: Headers and CMake files of AMD's LLVM
        files: "@llvm_folder@/include/llvm* @llvm_folder@/lib/cmake/llvm"
        # Its CMake package names every program and library.
        needs: tools rocm-llvm-static
      rocm-llvm-static:
        summary: Static libraries of AMD's LLVM
        files: "@llvm_folder@/lib/libLLVM*.a"
        needs: rocm-llvm-devel
      rocm-llvm@suffix@-filesystem:
        summary: Folder of AMD's LLVM
        file_lines: ["%dir @llvm_prefix@"]
    cases:
      - when: { rocm: 6.1.. }
        package: rocm-compilersupport
      - when: { rocm: ..7.1 }
        packages:
          rocm-clang:
            fields:
              # These are not built, and each requires one exact version of clang.
              Obsoletes: >-
                rocm-clang-analyzer@suffix@ < %{version}, rocm-clang-tools-extra@suffix@ < %{version},
                rocm-clang-tools-extra@suffix@-devel < %{version}
      - when: { rocm: 7.2.. }
        options:
          LLVM_ENABLE_PROJECTS: clang;clang-tools-extra;lld
          CLANG_ENABLE_STATIC_ANALYZER: "ON"
          CLANG_ENABLE_CLANGD: "OFF"
        files:
          "@llvm_folder@/share/clang*": tools
        packages:
          rocm-clang-analyzer:
            summary: Static analyzer of AMD's Clang
            files: >-
              @llvm_folder@/bin/analyze-build @llvm_folder@/bin/intercept-build @llvm_folder@/bin/scan-*
              @llvm_folder@/lib/libear @llvm_folder@/lib/libscanbuild @llvm_folder@/libexec @llvm_folder@/share/scan-*
            needs: tools
            fields: { Requires: "perl(File::Copy), perl(File::Find), perl(FindBin), perl(Hash::Util), perl(Sys::Hostname)" }
          rocm-clang-tools-extra:
            summary: Runner of AMD's clang-tidy
            files: "@llvm_folder@/bin/run-clang-tidy"
            needs: tools
          rocm-clang-tools-extra@suffix@-devel:
            summary: Headers of AMD's clang-tidy
            files: "@llvm_folder@/include/clang-tidy"
            needs: rocm-clang-tools-extra
      - when: { rocm: ..6.4, prefixed: false }
        packages:
          rocm-clang-devel:
            # An empty package of Fedora's, which requires one exact version of hipcc.
            fields: { Obsoletes: "hipcc-libomp-devel < %{version}" }
      - when: { prefixed: false }
        packages:
          rocm-compilersupport-macros:
            summary: RPM macros for the ROCm compiler
            description: The version and the folders of the ROCm compiler, for use in spec files.
            any_arch: true
            needs: devel
            file_lines: ["%{_rpmmacrodir}/macros.rocmcompiler"]
        hooks:
          rpm.install/llvm: |
            mkdir -p %{buildroot}%{_rpmmacrodir}
            printf '%%%%rocmllvm_%%s %%s\n' version "$(echo %{version} | cut -d. -f1)" \
                bindir %{_libdir}/rocm/llvm/bin libdir %{_libdir}/rocm/llvm/lib \
                cmakedir %{_libdir}/rocm/llvm/lib/cmake/llvm > %{buildroot}%{_rpmmacrodir}/macros.rocmcompiler

  - when: { distro: rhel8, base: self }
    files:
      llvm/bin: tools
      llvm/lib/clang: tools
      llvm/lib/*.so*: tools
      llvm/include: devel
      llvm/lib/*.a: devel
      llvm/lib/cmake: devel
      llvm/share: drop
