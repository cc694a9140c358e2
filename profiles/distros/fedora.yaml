name: Fedora
format: rpm
arches: x86_64
gcc: "16"
glibc: "2.42"
cmake: "4.3"
variants: release debug asan host-asan ubsan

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
# %cmake takes -O3 out of Release.
optimising_build_types: RelWithDebInfo MinSizeRel
live_flags:
  c: "%{build_cflags}"
  cxx: "%{build_cxxflags}"
  hip: "%{build_cxxflags}"
  fortran: "%{build_fflags}"
  asm: "%{build_cflags}"
  link: "%{build_ldflags}"

# Reconstructed from a copy of the macro and its package's changelog, so recipes use the macro.
targets: >-
  gfx900 gfx906:xnack- gfx908:xnack- gfx90a:xnack+ gfx90a:xnack- gfx942 gfx950 gfx1010 gfx1012
  gfx1030 gfx1031 gfx1035 gfx1036 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152
  gfx1153 gfx1200 gfx1201
# The macro carries its own double quotes.
live_targets: "%{rocm_gpu_list_default}"
live_targets_need: rocm-macros

# What %cmake passes.
builder_options:
  BUILD_SHARED_LIBS: "ON"
  INCLUDE_INSTALL_DIR: /usr/include
  LIB_INSTALL_DIR: /usr/lib64
  LIB_SUFFIX: "64"
  SHARE_INSTALL_PREFIX: /usr/share
  SYSCONF_INSTALL_DIR: /etc

variables:
  top: { value: "${sourceDir}", code: $top }
  # Presets leave it to CMake's own variable.
  jobs: { value: "$penv{CMAKE_BUILD_PARALLEL_LEVEL}", code: "%{_smp_build_ncpus}" }
  prefix: { value: /usr, code: "%{_prefix}" }
  libdir: { value: lib64, code: "%{_lib}" }
  rocm_path: { value: /usr, code: "%{_prefix}" }
  llvm_prefix: { value: /usr/lib64/rocm/llvm, code: "%{_libdir}/rocm/llvm" }
  llvm_bin: { value: "@llvm_prefix@/bin" }
  clang_folder:
    value: "@llvm_prefix@/lib/clang/@llvm@"
    code: $(%{_libdir}/rocm/llvm/bin/clang -print-resource-dir)
  # Below clang's resource folder.
  amdgcn: { value: amdgcn }
  bitcode: { value: "@clang_folder@/@amdgcn@/bitcode" }
  hipcc: { value: hipcc }
  hip_cxx: { value: "@hipcc@" }
  python: { value: /usr/bin/python3, code: "%{_bindir}/python3" }
  # The distro's protections, for what a newly built clang compiles within a build by gcc.
  cfi_flag: { value: -fcf-protection }
  clang_flags:
    value: >-
      -O2 -fPIC -fstack-protector-strong -fstack-clash-protection @cfi_flag@ -D_FORTIFY_SOURCE=3
      -D_GLIBCXX_ASSERTIONS -Wformat -Werror=format-security

defaults:
  # Another series has other sonames, headers and compiler folders.
  below_version: "@next_series@"
  options:
    CMAKE_BUILD_TYPE: RelWithDebInfo
    CMAKE_INSTALL_LIBDIR: "@libdir@"
    CMAKE_SKIP_INSTALL_RPATH: "ON"
  cases:
    - when: { toolchain: host }
      tools: { c: gcc, cxx: g++, asm: gcc, fortran: gfortran }
    - when: { toolchain: hip }
      tools:
        c: "@llvm_bin@/clang"
        cxx: "@hip_cxx@"
        hip: "@llvm_bin@/clang++"
        asm: "@llvm_bin@/clang"
        fortran: gfortran
      options:
        # Only these can index archives of this clang's LTO objects.
        CMAKE_AR: "@llvm_bin@/llvm-ar"
        CMAKE_RANLIB: "@llvm_bin@/llvm-ranlib"
      env:
        HIP_PLATFORM: amd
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
    - when: { prefixed: true, toolchain: [host, hip] }
      options:
        CMAKE_PREFIX_PATH: "@prefix@"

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
  - when: { rocm: 7.0.. }
    variables:
      hip_cxx: { value: "@llvm_bin@/amdclang++" }
  # Fedora moved the bitcode while it had 7.1.
  - when: { rocm: 7.1.. }
    variables:
      amdgcn: { value: lib/amdgcn }
  - when: { rocm: ..6.4 }
    # Today's macro names GPUs that these releases' compilers do not know.
    live_targets: ""
  - when: { arch: aarch64 }
    arches: aarch64
    variables:
      cfi_flag: { value: -mbranch-protection=standard }
    flags:
      machine:
        languages: c cxx hip fortran asm
        words: >-
          -mbranch-protection=standard -fasynchronous-unwind-tables -fstack-clash-protection
          -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer

externals:
  rocm-macros: rocm-rpm-macros rocm-compilersupport-macros
  rocprim-static: rocprim-static
  cmake: cmake
  ninja: ninja-build
  make: make
  gcc: gcc-c++
  gfortran: gcc-gfortran
  libatomic: libatomic
  pkg-config: pkgconf-pkg-config
  git: git-core
  perl: perl
  perl-generators: perl-generators
  xxd: xxd
  python: python3
  python-devel: python3-devel
  python-yaml: python3-pyyaml
  python-setuptools: python3-setuptools
  python-msgpack: python3-msgpack
  python-joblib: python3-joblib
  python-cppheaderparser: python3-cppheaderparser
  gtest: gtest-devel
  abseil: abseil-cpp-devel
  boost: boost-devel
  bzip2: bzip2-devel
  eigen: eigen3-devel
  fmt: fmt-devel
  hwdata: hwdata
  kmod: kmod
  chrpath: chrpath
  lapack: lapack-devel
  libdrm: libdrm-devel
  libdw: elfutils-devel
  libedit: libedit-devel
  libelf: elfutils-libelf-devel
  libffi: libffi-devel
  libmnl: libmnl-devel
  libmount: libmount-devel
  libnl: libnl3-devel
  libva: libva-devel
  va-driver: mesa-va-drivers
  libxml2: libxml2-devel
  msgpack-cxx: msgpack-devel
  ncurses: ncurses-devel
  nlohmann-json: json-devel
  numa: numactl-devel
  opengl: libglvnd-devel
  # ROCm's clang does not see the system's omp.h.
  openmp: rocm-omp-devel
  pciutils: pciutils-devel
  protobuf: protobuf-devel
  pybind11: pybind11-devel
  simde: simde-devel
  sqlite: sqlite-devel
  suitesparse: suitesparse-devel
  yaml-cpp: yaml-cpp-devel
  zlib: zlib-devel
  zstd: libzstd-devel
  bzip2-program: bzip2
  python-packaging: python3-packaging
  python-venv: python3-pip python3-wheel
  nanobind: python3dist(nanobind)
  grpc: grpc-devel grpc-plugins
  libcap: libcap-devel
  mpi: openmpi-devel
  # rocm-clang-devel brings none of what LLVM's CMake package names.
  llvm-devel: rocm-llvm-devel rocm-llvm-static libffi-devel libzstd-devel zlib-devel
