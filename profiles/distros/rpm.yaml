# What Fedora and RHEL have in common.
base_only: true
format: rpm
arches: x86_64
variants: release debug asan host-asan ubsan

# %cmake takes -O3 out of Release.
optimising_build_types: RelWithDebInfo MinSizeRel
live_flags:
  c: "%{build_cflags}"
  cxx: "%{build_cxxflags}"
  hip: "%{build_cxxflags}"
  fortran: "%{build_fflags}"
  asm: "%{build_cflags}"
  link: "%{build_ldflags}"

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
  llvm_bin: { value: "@llvm_prefix@/bin" }
  hip_cxx: { value: "@hipcc@" }
  # The distro's protections, for what a newly built clang compiles within a build by gcc.
  cfi_flag: { value: -fcf-protection }
  clang_flags:
    value: >-
      -O2 -fPIC -fstack-protector-strong -fstack-clash-protection @cfi_flag@ -D_FORTIFY_SOURCE=@fortify@
      -D_GLIBCXX_ASSERTIONS -Wformat -Werror=format-security

defaults:
  options:
    CMAKE_BUILD_TYPE: RelWithDebInfo
  cases:
    - when: { toolchain: hip }
      tools:
        c: "@llvm_bin@/clang"
        cxx: "@hip_cxx@"
        hip: "@llvm_bin@/clang++"
        asm: "@llvm_bin@/clang"
      env:
        HIP_PLATFORM: amd
    - when: { arch: aarch64, component: clr rocr-runtime, rocm: 6.1..7.2 }
      supplied_by: the distro's own port, since upstream's source needs x86 intrinsics

cases:
  - when: { rocm: 7.0.. }
    variables:
      hip_cxx: { value: "@llvm_bin@/amdclang++" }
  - when: { arch: aarch64 }
    arches: aarch64
    variables:
      cfi_flag: { value: -mbranch-protection=standard }

externals:
  abseil: abseil-cpp-devel
  boost: boost-devel
  bzip2-program: bzip2
  bzip2: bzip2-devel
  cmake: cmake
  eigen: eigen3-devel
  fmt: fmt-devel
  git: git-core
  gtest: gtest-devel
  hwdata: hwdata
  kmod: kmod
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
  libxml2: libxml2-devel
  make: make
  mpi: openmpi-devel
  msgpack-cxx: msgpack-devel
  ncurses: ncurses-devel
  ninja: ninja-build
  nlohmann-json: json-devel
  numa: numactl-devel
  opengl: libglvnd-devel
  pciutils: pciutils-devel
  perl-generators: perl-generators
  perl: perl
  pkg-config: pkgconf-pkg-config
  protobuf: protobuf-devel
  simde: simde-devel
  sqlite: sqlite-devel
  suitesparse: suitesparse-devel
  yaml-cpp: yaml-cpp-devel
  zlib: zlib-devel
  zstd: libzstd-devel
