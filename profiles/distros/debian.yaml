name: Debian unstable
format: deb
suffixed_prefix: /usr/lib/rocm/rocm-@suffix@
arches: x86_64 aarch64
gcc: "16"
llvm: "21"
glibc: "2.42"
cmake: "4.3"
variants: release debug asan host-asan ubsan

# dpkg-buildflags with `hardening=+all`, but for -ffile-prefix-map, which names the build folder.
flags:
  base:
    languages: c cxx hip fortran asm
    words: -g -O2 -fstack-protector-strong -fstack-clash-protection
  c:
    languages: c asm
    words: -Werror=implicit-function-declaration
  format:
    languages: c cxx hip asm
    words: -Wformat -Werror=format-security
  machine:
    languages: c cxx hip fortran asm
    words: -fcf-protection
  preprocessor:
    languages: c cxx hip asm
    words: -Wdate-time -D_FORTIFY_SOURCE=2
  link:
    languages: link
    words: -Wl,-z,relro -Wl,-z,now
live_flags:
  c: $(CFLAGS) $(CPPFLAGS)
  cxx: $(CXXFLAGS) $(CPPFLAGS)
  hip: $(CXXFLAGS) $(CPPFLAGS)
  fortran: $(FFLAGS)
  asm: $(CFLAGS) $(CPPFLAGS)
  link: $(LDFLAGS)
compiler_protections: pie
optimising_build_types: Release RelWithDebInfo MinSizeRel

targets: gfx803 gfx900 gfx906 gfx908 gfx90a gfx1010 gfx1030 gfx1100 gfx1101 gfx1102
live_targets: $(shell rocm-target-arch --sep ';')
live_targets_need: pkg-rocm-tools

# What debhelper passes.
builder_options:
  CMAKE_INSTALL_LIBDIR: "@libdir@"
  CMAKE_INSTALL_LOCALSTATEDIR: /var
  CMAKE_INSTALL_SYSCONFDIR: /etc

variables:
  top: { value: "${sourceDir}", code: $(CURDIR) }
  # Presets leave it to CMake's own variable.
  jobs: { value: "$penv{CMAKE_BUILD_PARALLEL_LEVEL}", code: $(max_jobs) }
  prefix: { value: /usr }
  libdir: { value: lib/@multiarch@ }
  multiarch: { value: x86_64-linux-gnu, code: $(DEB_HOST_MULTIARCH) }
  rocm_path: { value: /usr }
  llvm_prefix: { value: /usr/lib/llvm-@llvm@ }
  llvm_bin: { value: "@llvm_prefix@/bin" }
  # Below clang's resource folder, whose path the package name clang-N fixes.
  amdgcn: { value: amdgcn }
  bitcode: { value: "@llvm_prefix@/lib/clang/@llvm@/@amdgcn@/bitcode" }
  hipcc: { value: hipcc }
  hip_cxx: { value: "@hipcc@" }
  python: { value: /usr/bin/python3 }

settings:
  suite: unstable
  standards_version: 4.7.4
  debhelper_compat: "13"

defaults:
  # Another series has other sonames, headers and compiler folders.
  below_version: "@next_series@"
  options:
    CMAKE_BUILD_TYPE: Release
    CMAKE_SKIP_INSTALL_RPATH: "ON"
  cases:
    - when: { toolchain: hip }
      tools:
        c: "@llvm_bin@/clang"
        cxx: "@hip_cxx@"
        hip: "@llvm_bin@/clang++"
        asm: "@llvm_bin@/clang"
        fortran: gfortran
    # Later releases of these serve as well.
    - when: { component: half hipblas-common hipify rocm-cmake rocminfo }
      below_version: null
    # Their packages are named after one LLVM, or older stacks use a later release of them.
    - when: { component: comgr device-libs hipcc llvm-project }
      below_version: null
    - when: { prefixed: true, toolchain: host hip }
      options:
        CMAKE_PREFIX_PATH: "@prefix@"
    # AMD writes for a snapshot of LLVM. What a released LLVM needs changed is known only for 7.0 and 7.2.
    - when: { component: comgr device-libs, rocm: "..6.4, 7.1, 7.14.." }
      supplied_by: Debian
    # From 6.1 it is built with those two.
    - when: { component: hipcc, rocm: "6.1..6.4, 7.1, 7.14.." }
      supplied_by: Debian
    # A stack under a prefix is built with the system's compiler.
    - when: { component: comgr device-libs hipcc, prefixed: true }
      supplied_by: the distro
    - when: { arch: aarch64, component: &x86-only clr rocr-runtime, rocm: &x86-only-releases 6.1..7.2 }
      supplied_by: the distro's own port, since upstream's source needs x86 intrinsics

components:
  llvm-project:
    supplied_by: Debian's own LLVM
    min_version: ""
    runtime_package: clang-@llvm@
    tools_package: clang-tools-@llvm@
    devel_package: libclang-@llvm@-dev

cases:
  - when: { rocm: 7.2.. }
    llvm: "22"
    # pkg-rocm-tools 0.9.9.
    targets: >-
      gfx803 gfx900 gfx906 gfx908 gfx90a gfx942 gfx1010 gfx1030 gfx1100 gfx1101 gfx1102 gfx1151 gfx1200 gfx1201
  - when: { rocm: 7.14.. }
    llvm: "23"
  # These use x86 intrinsics.
  - when: { arch: x86_64, component: *x86-only, rocm: *x86-only-releases }
    arches: x86_64
  - when: { arch: x86_64, component: rocm rocprofiler-sdk rocrtst rpp }
    arches: x86_64
  - when: { arch: aarch64 }
    variables:
      multiarch: { value: aarch64-linux-gnu, code: $(DEB_HOST_MULTIARCH) }
    flags:
      machine:
        languages: c cxx hip fortran asm
        words: -mbranch-protection=standard

externals:
  pkg-rocm-tools: pkg-rocm-tools
  cmake: cmake
  ninja: ninja-build
  make: []
  gcc: []
  gfortran: gfortran
  libatomic: []
  pkg-config: pkgconf
  git: git
  perl: perl
  roc-obj-modules: libfile-which-perl liburi-perl liburi-encode-perl
  xxd: xxd
  python: python3
  python-devel: python3-dev
  python-yaml: python3-yaml
  python-setuptools: python3-setuptools
  python-msgpack: python3-msgpack
  python-joblib: python3-joblib
  python-cppheaderparser: python3-cppheaderparser
  gtest: libgtest-dev
  gmock: libgmock-dev libgtest-dev
  abseil: libabsl-dev
  blas: libblas-dev
  boost: libboost-dev libboost-filesystem-dev
  bzip2: libbz2-dev
  eigen: libeigen3-dev
  fftw: libfftw3-dev
  fmt: libfmt-dev
  hwloc: libhwloc-dev
  hwdata: pci.ids
  kmod: kmod
  lapack: liblapack-dev
  lapack64: libblas64-dev liblapack64-dev
  libdrm: libdrm-dev
  libdw: libdw-dev
  libedit: libedit-dev
  libelf: libelf-dev
  libffi: libffi-dev
  libmnl: libmnl-dev
  libmount: libmount-dev
  libnl: libnl-3-dev libnl-genl-3-dev
  libva: libva-dev
  va-driver: mesa-va-drivers
  libxml2: libxml2-dev
  msgpack-cxx: libmsgpack-cxx-dev
  ncurses: libncurses-dev
  nlohmann-json: nlohmann-json3-dev
  numa: libnuma-dev
  opencl-loader: ocl-icd-opencl-dev
  opengl: libgl-dev
  openmp: libomp-@llvm@-dev
  otf2: libopen-trace-format2-dev
  pciutils: libpci-dev
  protobuf: libprotobuf-dev protobuf-compiler
  pybind11: pybind11-dev
  simde: libsimde-dev
  sqlite: libsqlite3-dev
  suitesparse: libsuitesparse-dev
  yaml-cpp: libyaml-cpp-dev
  zlib: zlib1g-dev
  zstd: libzstd-dev
  bzip2-program: bzip2
  python-packaging: python3-packaging
  python-venv: python3-venv python3-pip python3-wheel
  nanobind: nanobind-dev
  grpc: libgrpc++-dev protobuf-compiler-grpc
  libcap: libcap-dev
  mpi: libopenmpi-dev
  glog: libgoogle-glog-dev
  llvm-devel: llvm-@llvm@-dev clang-tools-@llvm@
  lld-devel: liblld-@llvm@-dev lld-@llvm@
  clang-runtime: llvm-@llvm@ lld-@llvm@ libclang-rt-@llvm@-dev
  clang-sanitizers: libclang-rt-@llvm@-dev
  clang-headers: libclang-common-@llvm@-dev
