name: NixOS
format: nix
arches: x86_64
gcc: "15"
glibc: "2.42"
variants: release debug asan host-asan ubsan

# The default hardening of nixpkgs' compiler wrapper.
flags:
  wrapper:
    languages: c cxx hip
    words: >-
      -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -fstack-protector-strong
      --param=ssp-buffer-size=4 -fstack-clash-protection -Wformat -Wformat-security
      -Werror=format-security -fPIC -fno-strict-overflow -fzero-call-used-regs=used-gpr
      -fstrict-flex-arrays=1
  link:
    languages: link
    words: -Wl,-z,relro -Wl,-z,now
optimising_build_types: Release RelWithDebInfo MinSizeRel

targets: >-
  gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100 gfx1101 gfx1102 gfx1103
  gfx1150 gfx1151 gfx1200 gfx1201
live_targets: clr.localGpuTargets or clr.gpuTargets
live_targets_need: clr

# Presets are for a shell that has clr, whose setup hook exports the two variables.
variables:
  top: { value: "${sourceDir}", code: $top }
  # Presets leave it to CMake's own variable.
  jobs: { value: "$penv{CMAKE_BUILD_PARALLEL_LEVEL}", code: $NIX_BUILD_CORES }
  prefix: { value: "${sourceDir}/install", code: placeholder "out" }
  libdir: { value: lib }
  rocm_path: { value: "$env{HIP_PATH}", code: clr }
  llvm_prefix: { value: "@rocm_path@/llvm" }
  llvm_bin: { value: "$env{HIP_CLANG_PATH}", code: clr.hipClangPath }
  hipcc: { value: "@rocm_path@/bin/hipcc" }
  hip_cxx: { value: "@hipcc@" }
  python: { value: python3, code: python3.interpreter }

# What nixpkgs' CMake hook passes.
builder_options:
  BUILD_TESTING: "OFF"

settings:
  scope: rocmPackages
  runtime: clr
  team: rocm

defaults:
  options:
    CMAKE_BUILD_TYPE: Release
    # The CMake hook's absolute folders break rocm-cmake.
    CMAKE_INSTALL_BINDIR: bin
    CMAKE_INSTALL_LIBDIR: lib
    CMAKE_INSTALL_INCLUDEDIR: include
    CMAKE_INSTALL_LIBEXECDIR: libexec
  cases:
    - when: { toolchain: hip }
      tools:
        c: "@llvm_bin@/clang"
        cxx: "@hip_cxx@"
        hip: "@llvm_bin@/clang++"
        asm: "@llvm_bin@/clang"
        fortran: gfortran
      needs:
        # clr carries these. A bare compiler must not shadow its wrapped hipcc.
        hipcc: null
        llvm-project: null
        device-libs: null

components:
  # The compiler, the runtime and their inputs. With another of these, all that uses ROCm would be built again.
  clr: &nixpkgs { supplied_by: nixpkgs }
  comgr: { supplied_by: nixpkgs, package: rocm-comgr }
  device-libs: { supplied_by: nixpkgs, package: rocm-device-libs }
  hipcc: *nixpkgs
  llvm-project: { supplied_by: nixpkgs, package: llvm.rocm-toolchain }
  rocm-cmake: *nixpkgs
  rocm-core: *nixpkgs
  rocminfo: *nixpkgs
  rocprofiler-register: *nixpkgs
  rocr-runtime: { supplied_by: nixpkgs, package: rocm-runtime }
  roct-thunk-interface: { supplied_by: nixpkgs, package: rocm-thunk }
  roctracer: *nixpkgs

  half: *nixpkgs
  rocprofiler-sdk: *nixpkgs
  # nixpkgs' PyTorch and vLLM need its Python module.
  amdsmi: { when: { rocm: 6.3.. }, supplied_by: nixpkgs }

cases:
  - when: { rocm: 7.2.3 }
    settings:
      # nixpkgs-unstable of 2026-07-12, which has this release.
      nixpkgs_commit: 3b32825de172d0bc85664f495edb096b10862524
  - when: { rocm: 7.0.. }
    variables:
      hip_cxx: { value: "@rocm_path@/bin/amdclang++" }
  # Only gcc is wrapped. ROCm's clang gets its flags from the recipe.
  - when: { toolchain: host }
    wrapped: true
    compiler_protections: pie
    wrapper_switches:
      fortify: fortify fortify3
      stack-protector: stackprotector
      stack-clash: stackclashprotection
      format: format
      relro: relro
      bind-now: bindnow
      zero-call-used-regs: zerocallusedregs
      wrapping-overflow: strictoverflow
      strict-flex-arrays: strictflexarrays1
  - when: { arch: aarch64 }
    arches: aarch64

externals:
  cmake: cmake
  ninja: ninja
  make: []
  gcc: []
  gfortran: gfortran
  libatomic: []
  pkg-config: pkg-config
  git: git
  perl: perl
  xxd: xxd
  python: python3
  python-devel: python3
  python-yaml: python3Packages.pyyaml
  python-setuptools: python3Packages.setuptools
  python-msgpack: python3Packages.msgpack
  python-joblib: python3Packages.joblib
  python-cppheaderparser: python3Packages.cppheaderparser
  gtest: gtest
  abseil: abseil-cpp
  boost: boost
  bzip2: bzip2
  eigen: eigen
  fmt: fmt
  hwdata: hwdata
  lapack: lapack
  libdrm: libdrm
  libdw: elfutils
  libedit: libedit
  libelf: elfutils
  libffi: libffi
  libmnl: libmnl
  libmount: util-linux
  libnl: libnl
  libva: libva
  # The system has it, in /run/opengl-driver.
  va-driver: []
  libxml2: libxml2
  msgpack-cxx: msgpack-cxx
  ncurses: ncurses
  nlohmann-json: nlohmann_json
  numa: numactl
  opengl: libGL
  openmp: openmp
  pciutils: pciutils
  protobuf: protobuf
  pybind11: python3Packages.pybind11
  simde: simde
  sqlite: sqlite
  suitesparse: suitesparse
  yaml-cpp: yaml-cpp
  zlib: zlib
  zstd: zstd
  llvm-devel: llvm.llvm llvm.clang-unwrapped
  bzip2-program: bzip2
  python-packaging: python3Packages.packaging
  python-venv: python3Packages.pip python3Packages.wheel
  nanobind: python3Packages.nanobind
  grpc: grpc openssl
  libcap: libcap
  mpi: mpi
  blaze: blaze
