name: Fedora
extends: rpm
suffixed_prefix: /usr/lib64/rocm/rocm-@suffix@
mock_chroot: fedora-rawhide
copr_chroot: fedora-rawhide
macros: { fedora: "44" }
gcc: "16"
glibc: "2.42"
cmake: "4.3"

# redhat-rpm-config 344, and rocm-rpm-macros for the HIP toolchain.
flags:
  lto:
    languages: c cxx hip fortran
    words: -flto=auto -ffat-lto-objects
  base:
    languages: c cxx hip fortran asm
    words: -O2 -fexceptions -g -grecord-gcc-switches -pipe -Wall
  format:
    languages: c cxx hip asm
    words: -Werror=format-security
  hardening:
    languages: c cxx hip fortran asm
    words: >-
      -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -Wp,-D_GLIBCXX_ASSERTIONS
      -fstack-protector-strong
  compiler:
    languages: c cxx hip fortran asm
    words: >-
      -specs=/usr/lib/rpm/redhat/redhat-hardened-cc1
      -specs=/usr/lib/rpm/redhat/redhat-annobin-cc1
  machine:
    languages: c cxx hip fortran asm
    words: >-
      -m64 -march=x86-64 -mtune=generic -fasynchronous-unwind-tables
      -fstack-clash-protection -fcf-protection -mtls-dialect=gnu2
      -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer
  link:
    languages: link
    words: -Wl,-z,relro -Wl,--as-needed -Wl,-z,pack-relative-relocs -Wl,-z,now -Wl,--build-id=sha1
  link-compiler:
    languages: link
    words: >-
      -specs=/usr/lib/rpm/redhat/redhat-hardened-ld
      -specs=/usr/lib/rpm/redhat/redhat-hardened-ld-errors
      -specs=/usr/lib/rpm/redhat/redhat-annobin-cc1

# Reconstructed from a copy of the macro and its package's changelog, so recipes use the macro.
targets: >-
  gfx900 gfx906:xnack- gfx908:xnack- gfx90a:xnack+ gfx90a:xnack- gfx942 gfx950 gfx1010 gfx1012
  gfx1030 gfx1031 gfx1035 gfx1036 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152
  gfx1153 gfx1200 gfx1201
# The macro carries its own double quotes.
live_targets: "%{rocm_gpu_list_default}"
live_targets_need: rocm-macros

variables:
  rocm_path: { value: /usr, code: "%{_prefix}" }
  llvm_prefix: { value: /usr/lib64/rocm/llvm, code: "%{_libdir}/rocm/llvm" }
  # The same from the prefix, as `files` writes it and as CMake takes it.
  llvm_folder: { value: lib/rocm/llvm }
  llvm_subdir: { value: "@libdir@/rocm/llvm" }
  clang_folder:
    value: "@llvm_prefix@/lib/clang/@llvm@"
    code: $(@llvm_prefix@/bin/clang -print-resource-dir)
  # Below clang's resource folder.
  amdgcn: { value: amdgcn }
  bitcode: { value: "@clang_folder@/@amdgcn@/bitcode" }
  hipcc: { value: hipcc }
  python: { value: /usr/bin/python3, code: "%{_bindir}/python3" }
  # Its level, for `clang_flags`.
  fortify: { value: "3" }

defaults:
  # Another series has other sonames, headers and compiler folders.
  below_version: "@next_series@"
  options:
    CMAKE_INSTALL_LIBDIR: "@libdir@"
    CMAKE_SKIP_INSTALL_RPATH: "ON"
  cases:
    - when: { toolchain: host }
      tools: { c: gcc, cxx: g++, asm: gcc, fortran: gfortran }
    - when: { toolchain: hip }
      tools:
        fortran: gfortran
      options:
        # Only these can index archives of this clang's LTO objects.
        CMAKE_AR: "@llvm_bin@/llvm-ar"
        CMAKE_RANLIB: "@llvm_bin@/llvm-ranlib"
      needs:
        rocm-macros: build
    - when: { kind: hip-headers }
      options:
        CMAKE_INSTALL_LIBDIR: share
    # The guidelines ask for these of any user of Python, and of a header-only library.
    - when:
        component: >-
          clr comgr composable-kernel hipblas hipblaslt hipfile hipsparselt llvm-project migraphx miopen rccl
          rocblas rocfft rocm-smi-lib rocminfo rocmlir roctracer
      needs:
        python-devel: build
    - when: { component: hipcub rocalution rocsolver rocsparse rocthrust, prefixed: false }
      needs:
        rocprim-static: link
    # Later releases of these serve as well.
    - when: { component: half hipblas-common hipify rocm-cmake rocminfo }
      below_version: null
    # Their versions start with LLVM's.
    - when: { component: comgr device-libs hipcc llvm-project }
      below_version: "@llvm@.99"
    - when: { prefixed: true, toolchain: host hip }
      options:
        CMAKE_PREFIX_PATH: "@prefix@"
    # A stack under a prefix is built with the system's compiler, unless it is a parallel one.
    - when: { component: comgr device-libs hipcc llvm-project, prefixed: true, suffixed: false }
      supplied_by: the distro

cases:
  - when: { toolchain: hip }
    # Its ROCm compiler is built without the sanitizers' runtimes.
    variants: release debug
    settings:
      globals: "%global toolchain rocm"
    variables:
      llvm_bin: { value: /usr/lib64/rocm/llvm/bin, code: "%{rocmllvm_bindir}" }
    flags:
      lto: { languages: c cxx hip fortran, words: -flto=thin }
      compiler:
        languages: c cxx hip fortran asm
        words: --config /usr/lib/rpm/redhat/redhat-hardened-clang.cfg
      link-compiler: null
  # Fedora moved the bitcode while it had 7.1.
  - when: { rocm: 7.1.. }
    variables:
      amdgcn: { value: lib/amdgcn }
  - when: { rocm: ..6.4 }
    # Today's macro names GPUs that these releases' compilers do not know.
    live_targets: ""
  # A parallel stack has its own compiler, where Fedora's parallel stacks have theirs.
  - when: { suffixed: true }
    live_targets: ""
    variables:
      rocm_path: { value: "@install_prefix@" }
      llvm_prefix: { value: "@install_prefix@/llvm" }
      llvm_bin: { value: "@llvm_prefix@/bin" }
      llvm_folder: { value: llvm }
      llvm_subdir: { value: llvm }
      hipcc: { value: "@install_prefix@/bin/hipcc" }
    externals:
      rocm-macros: []
      openmp: rocm-omp@suffix@-devel
      llvm-devel: libffi-devel libzstd-devel zlib-devel
    defaults:
      when: { toolchain: hip }
      env: { ROCM_PATH: "@rocm_path@", HIP_DEVICE_LIB_PATH: "@bitcode@" }
  - when: { arch: aarch64 }
    flags:
      machine:
        languages: c cxx hip fortran asm
        words: >-
          -mbranch-protection=standard -fasynchronous-unwind-tables -fstack-clash-protection
          -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer

externals:
  rocm-macros: rocm-rpm-macros rocm-compilersupport-macros
  rocprim-static: rocprim-static
  gcc: gcc-c++
  gfortran: gcc-gfortran
  libatomic: libatomic
  libasan: libasan
  libubsan: libubsan
  fftw: fftw-devel
  opencl-loader: OpenCL-ICD-Loader-devel
  xxd: xxd
  python: python3
  python-devel: python3-devel
  python-yaml: python3-pyyaml
  python-setuptools: python3-setuptools
  python-msgpack: python3-msgpack
  python-joblib: python3-joblib
  python-cppheaderparser: python3-cppheaderparser
  chrpath: chrpath
  va-driver: mesa-va-drivers
  # ROCm's clang does not see the system's omp.h.
  openmp: rocm-omp-devel
  otf2: otf2-devel
  pybind11: pybind11-devel
  python-packaging: python3-packaging
  python-venv: python3-pip python3-wheel
  nanobind: python3dist(nanobind)
  grpc: grpc-devel grpc-plugins
  libcap: libcap-devel
  # rocm-clang-devel brings none of what LLVM's CMake package names.
  llvm-devel: rocm-llvm-devel rocm-llvm-static libffi-devel libzstd-devel zlib-devel
