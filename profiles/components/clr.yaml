# Not taken over: Gentoo's changes for libc++, and its guard against libstdc++'s assertions, which our flags keep from the
# GPU; nixpkgs' and Debian's running of one GPU's code on another.
kind: host
aliases: rocclr rocm-hip rocm-hipamd hip-runtime-amd hipamd
summary: HIP runtime for AMD GPUs
description: |
  HIP is a C++ interface and kernel language for GPUs. This is its runtime for
  AMD GPUs, with hipRTC, which compiles kernels while a program runs.
doc_files: README.md
repository: ROCm/clr
archives:
  hip: It holds the public headers and the CMake modules.
needs:
  perl: build
  python: build
  python-cppheaderparser: build
  # HIP's CMake package looks for hipcc, comgr and the HSA runtime.
  hipcc: build public
  # comgr is loaded by name, so no distro finds that dependency by itself.
  comgr: public run
  rocr-runtime: public
  # For the header that hipRTC has built in.
  llvm-project: link
  llvm-devel: link
  device-libs: build
  numa: link
  opengl: link
  libffi: link
  zlib: link
  zstd: link
options:
  CLR_BUILD_HIP: "ON"
  HIP_PLATFORM: amd
  HIP_COMMON_DIR: "@source:hip@"
  HIPCC_BIN_DIR: "@path:hipcc@/bin"
  ROCM_PATH: "@rocm_path@"
  # Where no prefix is given, upstream sets one halfway, and the default of this folder changes with it.
  CMAKE_INSTALL_LIBDIR: "@libdir@"
  LLVM_DIR: "@llvm_prefix@/lib/cmake/llvm"
  Clang_DIR: "@llvm_prefix@/lib/cmake/clang"
  # The script that precompiles the header only finds clang in AMD's layout.
  __HIP_ENABLE_PCH: "OFF"
  # The hooks through which ROC-tracer sees HIP's calls.
  USE_PROF_API: "ON"
edits:
  keep-warnings:
    file: hipamd/src/CMakeLists.txt
    find: _FLAGS} -Werror")
    replace: _FLAGS}")
    reason: Turns off -Werror, since each newer compiler has new warnings.
libraries:
  amdhip64: "7"
  hiprtc: "7"
  hiprtc-builtins: "7"
files:
  include/hip: devel
  include/hip_prof_str.h: devel
  lib/cmake/hip: devel
  lib/cmake/hip-lang: devel
  lib/cmake/hiprtc: devel
  share/hip: devel
  bin/hipcc_cmake_linker_helper: tools
  bin/hipdemangleatp: tools
  bin/roc-obj*: tools
  bin/*.bat: drop
  lib/.hipInfo: drop
usage: { package: hip, target: "hip::host", header: hip/hip_runtime_api.h }
cases:
  - when: { rocm: ..5.7 }
    license_files: LICENCE
    libraries: { amdhip64: "5", hiprtc: "5", hiprtc-builtins: "5" }
    files:
      bin/.hipVersion: drop
  - when: { rocm: 6.0..6.4 }
    libraries: { amdhip64: "6", hiprtc: "6", hiprtc-builtins: "6" }
  - when: { rocm: ..6.0 }
    options:
      FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
  - when: { rocm: ..7.2 }
    edits:
      leave-hipcc:
        file: hipamd/CMakeLists.txt
        find: NOT ${HIPCC_BIN_DIR}
        replace: FALSE AND NOT ${HIPCC_BIN_DIR}
        reason: hipcc is packaged by itself, so no copy of it is installed.
      cmake-4:
        file: hipamd/src/hiprtc/cmake/hiprtc-config.cmake.in
        find: cmake_minimum_required(
        replace: "# cmake_minimum_required("
        reason: With CMake 4, the old version that it names would stop each project that uses hipRTC.
  - when: { rocm: 6.2.. }
    options:
      HIP_ENABLE_ROCPROFILER_REGISTER: "OFF"
  # rocprofiler-sdk sees only the calls of a runtime that registers with it.
  - when: { distro: fedora debian, rocm: "7.2", prefixed: false }
    needs:
      rocprofiler-register: link
    options:
      HIP_ENABLE_ROCPROFILER_REGISTER: "ON"
  - when: { rocm: 7.14.. }
    files:
      bin/hipcc: drop
      bin/hipconfig: drop
  - when: { rocm: 7.1.. }
    license_files: hipamd/LICENSE.md
  - when: { rocm: 7.14.. }
    needs:
      simde: link

  - when: { distro: fedora debian, rocm: ..7.2 }
    patches:
      hip-leave-noinline.patch: HIP's empty macro breaks an attribute in the <format> of libstdc++ 16.
  - when: { distro: fedora debian, rocm: 6.4..7.2 }
    edits:
      find-clang:
        file: hipamd/hip-config-amd.cmake.in
        find: '"${ROCM_PATH}/llvm"'
        replace: '"@llvm_prefix@"'
        reason: HIP's CMake package runs clang's amdgpu-arch, which is not in AMD's place.
  - when: { distro: debian-13 rhel8 }
    # They have no CppHeaderParser.
    needs: { python-cppheaderparser: null }
    options: { USE_PROF_API: "OFF" }
    files: { include/hip_prof_str.h: null }
  - when: { format: rpm, rocm: ..6.3 }
    hooks:
      rpm.install/executable-libraries: |
        # Upstream installs the libraries twice, and rpm finds debug information only in executable files.
        find %{buildroot} -type f -name 'lib*.so.*' -exec chmod a+x {} +
  - when: { format: rpm }
    # Developers' scripts, which would make the library need Perl.
    needs: { perl-generators: build }
    files:
      bin/hipcc_cmake_linker_helper: devel
      bin/hipdemangleatp: devel
      bin/roc-obj*: devel
  - when: { rocm: 7.14.. }
    # The scripts are gone or no longer installed, and a player of recorded calls is new.
    needs: { perl-generators: null }
    files:
      bin/hipcc_cmake_linker_helper: drop
      bin/hipdemangleatp: drop
      bin/roc-obj*: null
      bin/hrr-playback: drop
  - when: { distro: fedora }
    package: rocclr
    runtime_package: rocm-hip
    devel_package: rocm-hip-devel
    takes_over:
      hip-devel: devel
    files:
      # clang knows HIP by this, also when it compiles at run time.
      share/hip: runtime
  - when: { format: deb }
    package: rocm-hipamd
    tools_package: hip-utils
    needs:
      clang-runtime: build
    cases:
      - when: { rocm: 6.4.. }
        edits:
          find-bitcode:
            file: hipamd/hip-config-amd.cmake.in
            find: find_dependency(AMDDeviceLibs
            replace: find_dependency(AMDDeviceLibs PATHS @llvm_prefix@
            reason: Debian keeps that CMake package with its LLVM.
      - when: { rocm: ..5.7 }
        # Debian's hipcc of this release owns these paths.
        files:
          bin/hipcc_cmake_linker_helper: drop
          bin/hipdemangleatp: drop
          bin/roc-obj*: drop
      - when: { rocm: 6.0..7.2 }
        needs: { roc-obj-modules: run }
      - when: { rocm: 5.7.1 }
        # libc6 breaks libamdhip64-5 before Debian's revision 5, so ours must sort after it.
        version: "@rocm@+rocsmith"
        min_version: "@series@"

  # OpenCL. A system has one such driver, so a stack under a prefix has none.
  - when: { distro: fedora debian, prefixed: false, rocm: ..7.2 }
    license: MIT AND Apache-2.0
    needs:
      opencl-loader: link
    options:
      CLR_BUILD_OCL: "ON"
      BUILD_ICD: "OFF"
    cases:
      - when: { format: rpm }
        edits:
          opencl-soname:
            file: opencl/CMakeLists.txt
            find: add_subdirectory(packaging)
            replace: set_target_properties(amdocl cltrace PROPERTIES VERSION @rocm@ SOVERSION @series@)
            reason: &soname The libraries get the distro's soname, and AMD's own packages are not made.
        hooks:
          rpm.install/opencl: |
            mkdir -p %{buildroot}%{_sysconfdir}/OpenCL/vendors %{buildroot}%{_includedir}/rocclr
            echo libamdocl64.so.@series@ > %{buildroot}%{_sysconfdir}/OpenCL/vendors/amdocl64.icd
            # Other packages own these two names.
            mv %{buildroot}%{_includedir}/CL %{buildroot}%{_includedir}/rocclr
            mv %{buildroot}%{_bindir}/clinfo %{buildroot}%{_bindir}/rocm-clinfo
        packages:
          rocm-opencl:
            summary: &opencl OpenCL driver for AMD GPUs
            description: &driver The driver through which the system's OpenCL loader reaches AMD GPUs.
            files: lib/libamdocl64.so.* lib/libcltrace.so.* etc/OpenCL/vendors/amdocl64.icd
            needs: comgr
            provides: [bundled(opencl-headers) = 2.2]
            fields: { Recommends: OpenCL-ICD-Loader }
          rocm-opencl-devel:
            summary: Development files for rocm-opencl
            description: The OpenCL headers with AMD's extensions.
            role: devel
            files: lib/libamdocl64.so lib/libcltrace.so include/rocclr
            needs: rocm-opencl opencl-loader
          rocm-clinfo:
            summary: Tool that lists OpenCL platforms and devices
            description: AMD's version of clinfo.
            files: bin/rocm-clinfo
      - when: { format: deb }
        edits:
          opencl-soname:
            file: opencl/CMakeLists.txt
            find: add_subdirectory(packaging)
            replace: set_target_properties(amdocl PROPERTIES VERSION 2.1 SOVERSION 2)
            reason: *soname
        hooks:
          deb.install/opencl: |
            mkdir -p debian/tmp/etc/OpenCL/vendors
            echo libamdocl64.so > debian/tmp/etc/OpenCL/vendors/amdocl64.icd
        files:
          bin/clinfo: drop
          include/CL: drop
          lib/libcltrace.so: drop
        packages:
          rocm-opencl-icd:
            summary: *opencl
            description: *driver
            files: lib/libamdocl64.so* etc/OpenCL/vendors/amdocl64.icd
            needs: comgr
            provides: [opencl-icd]
            fields: { Section: libs, Multi-Arch: same }
