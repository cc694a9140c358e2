# RHEL 8 has no ROCm. On `base: vendor` AMD's packages supply the compiler and the runtime, and on
# `base: self` our own recipes do. Names and prefix carry the release, so releases install side by side.
name: Red Hat Enterprise Linux 8
format: rpm
arches: x86_64
prefix: /opt/rocsmith-@stack@
gcc: "13"
glibc: "2.28"
cmake: "3.26"
variants: release debug asan host-asan ubsan

# redhat-rpm-config 131. It knows no compiler but gcc.
flags:
  base:
    languages: c cxx hip fortran asm
    words: >-
      -O2 -g -pipe -Wall -Werror=format-security -Wp,-D_FORTIFY_SOURCE=2
      -Wp,-D_GLIBCXX_ASSERTIONS -fexceptions -fstack-protector-strong -grecord-gcc-switches
      -specs=/usr/lib/rpm/redhat/redhat-hardened-cc1
      -specs=/usr/lib/rpm/redhat/redhat-annobin-cc1
  machine:
    languages: c cxx hip fortran asm
    words: -m64 -mtune=generic -fasynchronous-unwind-tables -fstack-clash-protection -fcf-protection
  link:
    languages: link
    words: -Wl,-z,relro -Wl,-z,now -specs=/usr/lib/rpm/redhat/redhat-hardened-ld
# %cmake takes -O3 out of Release.
optimising_build_types: RelWithDebInfo MinSizeRel
live_flags:
  c: "%{build_cflags}"
  cxx: "%{build_cxxflags}"
  hip: "%{build_cxxflags}"
  fortran: "%{build_fflags}"
  asm: "%{build_cflags}"
  link: "%{build_ldflags}"

# The distro has no list. These are the Instinct and Radeon GPUs of AMD's own builds.
targets: gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1101 gfx1200 gfx1201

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
  toolset: { value: /opt/rh/gcc-toolset-13 }
  toolset_bin: { value: "@toolset@/root/usr/bin" }
  # What follows the name of each of AMD's side-by-side packages.
  vendor_suffix: { value: "@stack@" }
  rocm_path: { value: /opt/rocm-@stack@ }
  llvm_prefix: { value: "@rocm_path@/llvm" }
  llvm_bin: { value: "@llvm_prefix@/bin" }
  hipcc: { value: "@rocm_path@/bin/hipcc" }
  hip_cxx: { value: "@hipcc@" }
  # The system's python3 is 3.6, and ROCm's generators need 3.8.
  python: { value: /usr/bin/python3.12 }
  # The distro's protections, for what a newly built clang compiles within a build by gcc.
  cfi_flag: { value: -fcf-protection }
  clang_flags:
    value: >-
      -O2 -fPIC -fstack-protector-strong -fstack-clash-protection @cfi_flag@ -D_FORTIFY_SOURCE=2
      -D_GLIBCXX_ASSERTIONS -Wformat -Werror=format-security

settings:
  globals: |-
    %undefine __cmake_in_source_build
    %global __python3 @python@
  enable: . @toolset@/enable

defaults:
  package: rocsmith@stack@-@id@
  options:
    CMAKE_BUILD_TYPE: RelWithDebInfo
  needs:
    # Its `enable` script runs in every section.
    gcc: build
  cases:
    - when: { toolchain: [host, hip] }
      options:
        CMAKE_PREFIX_PATH: "@prefix@;@rocm_path@;@llvm_prefix@"
    - when: { toolchain: host }
      tools:
        c: "@toolset_bin@/gcc"
        cxx: "@toolset_bin@/g++"
        asm: "@toolset_bin@/gcc"
        fortran: "@toolset_bin@/gfortran"
    - when: { toolchain: hip }
      tools:
        c: "@llvm_bin@/clang"
        cxx: "@hip_cxx@"
        hip: "@llvm_bin@/clang++"
        asm: "@llvm_bin@/clang"
        fortran: "@toolset_bin@/gfortran"
      env:
        HIP_PLATFORM: amd
        ROCM_PATH: "@rocm_path@"
    # AMD's packages only recommend the bitcode, and nothing that uses HIP compiles without it.
    - when: { toolchain: hip, base: vendor }
      needs:
        device-libs: build public
    - when: { kind: tensilelite }
      cases:
        # RHEL has these modules for no Python that is new enough. They only run during the build.
        - &tensile-modules
          archives:
            joblib-source: The kernel generator runs its jobs with it.
            msgpack-source: The kernel generator writes its tables with it.
          needs: { python-joblib: null, python-msgpack: null }
          hooks:
            # PYTHONPATH would not do, since CMake sets its own.
            rpm.before_configure/modules: |
              export PYTHONUSERBASE="$top/python-modules"
              site=$(%{__python3} -m site --user-site)
              mkdir -p "$site"
              ln -sf "$top/joblib-source/joblib" "$top/msgpack-source/msgpack" "$site"
        - when: { rocm: 7.0.. }
          archives:
            nanobind-source: The kernel generator has a module in C++.
            robin-map-source: nanobind's archive lacks this submodule.
          needs: { nanobind: null }
          options:
            FETCHCONTENT_SOURCE_DIR_NANOBIND: "@source:nanobind-source@"
          hooks:
            rpm.prep/robin-map: cp -aT robin-map-source nanobind-source/ext/robin_map
            rpm.before_configure/tensilelite: null

components:
  rocblas: *tensile-modules
  # CMake needs Ninja 1.10 for Fortran, and RHEL has 1.8.2.
  hipblas: &without-ninja
    generator: make
    needs: { ninja: null, make: build }
  hipfort: *without-ninja
  hipsparse: *without-ninja
  rocsparse:
    when: { rocm: ..6.3 }
    cases: [*without-ninja]
  miopen: &newer-json
    archives:
      nlohmann-json-source: EPEL's version, 3.6.1, is too old.
    needs: { nlohmann-json: null }
    options:
      nlohmann_json_DIR: "@top@/nlohmann-json-build"
    virtual_packages:
      bundled(json) = 3.11.3: runtime
    hooks:
      rpm.before_configure/json: cmake -S nlohmann-json-source -B nlohmann-json-build -DJSON_BuildTests=OFF
  migraphx: *newer-json

cases:
  - when: { rocm: 7.0.. }
    variables:
      hip_cxx: { value: "@llvm_bin@/amdclang++" }
  - when: { rocm: 7.14.. }
    variables:
      vendor_suffix: { value: "@stack_series@" }
      rocm_path: { value: /opt/rocm/core-@stack_series@ }
      llvm_prefix: { value: "@rocm_path@/lib/llvm" }
  # ROCm's clang does not see the system's omp.h.
  - when: { base: vendor, rocm: ..7.2 }
    externals:
      openmp: openmp-extras-devel@vendor_suffix@
  - when: { base: vendor, rocm: 7.14.. }
    externals:
      openmp: amdrocm-llvm-devel@vendor_suffix@
  - when: { base: self }
    variables:
      rocm_path: { value: "@install_prefix@" }
      llvm_prefix: { value: "@rocm_path@/llvm" }
  - when: { arch: aarch64 }
    arches: aarch64
    variables:
      cfi_flag: { value: -mbranch-protection=standard }
    flags:
      machine:
        languages: c cxx hip fortran asm
        words: -fasynchronous-unwind-tables -fstack-clash-protection

# Those of the el8 branches of OpenELA, and EPEL's nlohmann/json.
versions:
  boost: 1.66.0
  cmake: 3.26.5
  libdrm: 2.4.115
  libva: 2.13.0
  ninja: 1.8.2
  nlohmann-json: 3.6.1
  protobuf: 3.5.0
  sqlite: 3.26.0
  zstd: 1.4.4

repositories:
  ninja-build: CodeReady Builder
  python3.12-packaging: CodeReady Builder
  gtest-devel: CodeReady Builder
  abseil-cpp-devel: EPEL
  eigen3-devel: CodeReady Builder
  fmt-devel: EPEL
  lapack-devel: CodeReady Builder
  libedit-devel: CodeReady Builder
  libmnl-devel: CodeReady Builder
  libmount-devel: CodeReady Builder
  msgpack-devel: EPEL
  json-devel: EPEL
  protobuf-devel: CodeReady Builder
  python3.12-pybind11-devel: CodeReady Builder
  simde-devel: EPEL
  suitesparse-devel: CodeReady Builder
  yaml-cpp-devel: EPEL

externals:
  cmake: cmake
  ninja: ninja-build
  make: make
  gcc: gcc-toolset-13-gcc-c++ gcc-toolset-13-annobin-plugin-gcc
  gfortran: gcc-toolset-13-gcc-gfortran
  libatomic: gcc-toolset-13-libatomic-devel
  pkg-config: pkgconf-pkg-config
  git: git-core
  perl: perl
  perl-generators: perl-generators
  xxd: vim-common
  python: python3.12
  python-devel: python3.12-devel
  python-yaml: python3.12-pyyaml
  python-setuptools: python3.12-setuptools
  gtest: gtest-devel
  abseil: abseil-cpp-devel
  boost: boost-devel
  bzip2: bzip2-devel
  eigen: eigen3-devel
  fmt: fmt-devel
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
  # It comes with AMD's graphics driver.
  va-driver: []
  libxml2: libxml2-devel
  msgpack-cxx: msgpack-devel
  ncurses: ncurses-devel
  nlohmann-json: json-devel
  numa: numactl-devel
  opengl: libglvnd-devel
  pciutils: pciutils-devel
  protobuf: protobuf-devel
  pybind11: python3.12-pybind11-devel
  simde: simde-devel
  sqlite: sqlite-devel
  suitesparse: suitesparse-devel
  yaml-cpp: yaml-cpp-devel
  zlib: zlib-devel
  zstd: libzstd-devel
  bzip2-program: bzip2
  python-packaging: python3.12-packaging
  python-venv: python3.12-pip python3.12-wheel
  mpi: openmpi-devel
  # All of it is in the compiler's development package.
  llvm-devel: []
