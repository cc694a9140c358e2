# The names under which builds look for each component and outside dependency.
#
# An id also stands for itself: `rocfft` is a CMake package, a pkg-config module, a folder of headers, a library, a
# program and the start of symbols, in any case of letters. A component needs no row for that.
# Files are named as Debian and Fedora ship them, and CMake packages as their Config files and Find modules do.
provides:
  amdsmi: { cmake_packages: amd_smi, headers: amd_smi/*, libraries: amd_smi, programs: amd-smi, python_modules: amdsmi }
  aqlprofile: { headers: aqlprofile-sdk/*, libraries: hsa-amd-aqlprofile64 }
  clr:
    cmake_packages: hip HIP hip-lang hiprtc
    cmake_options: GPU_TARGETS
    headers: hip/* hip_prof_str.h
    libraries: amdhip64 hiprtc hiprtc-builtins amdocl64
    symbols: hip* __hip_bfloat16* __hip_fp8* HIP_*
  comgr: { cmake_packages: amd_comgr, headers: amd_comgr/* amd_comgr.h, libraries: amd_comgr, symbols: amd_comgr_* AMD_COMGR_* }
  composable-kernel: { cmake_packages: composable_kernel, headers: ck/* ck_tile/*, symbols: "ck::* ck_tile::*" }
  device-libs: { cmake_packages: AMDDeviceLibs, symbols: __ockl_* __ocml_* __oclc_* oclc_* }
  half: { headers: half.hpp, symbols: half_float* }
  hipcc: { programs: hipconfig }
  hipfft: { libraries: hipfftw }
  hipfort: { programs: hipfc }
  hipify: { programs: hipify-clang hipify-perl }
  llvm-devel: { cmake_packages: LLVM Clang, libraries: LLVM* clang* }
  llvm-project:
    cmake_packages: Clang LLD
    headers: llvm/* llvm-c/* clang/* clang-c/* lld/*
    libraries: LLVM* clang* lld*
    programs: >-
      clang clang++ amdclang amdclang++ clang-offload-bundler lld ld.lld llc opt llvm-ar llvm-config llvm-dis llvm-link
      llvm-mc llvm-objcopy llvm-objdump llvm-ranlib amdgpu-arch
  migraphx: { libraries: migraphx_c, programs: migraphx-driver }
  rccl: { headers: rccl.h, symbols: nccl* }
  rocdbgapi:
    cmake_packages: amd-dbgapi
    pkg_config: amd-dbgapi
    headers: amd-dbgapi/* amd-dbgapi.h
    libraries: rocm-dbgapi
    symbols: amd_dbgapi_* AMD_DBGAPI_*
  rocm-cmake:
    cmake_packages: >-
      ROCM ROCmCMakeBuildTools ROCMAnalyzers ROCMCheckTargetIds ROCMChecks ROCMClangTidy ROCMClients ROCMCppCheck
      ROCMCreatePackage ROCMDocs ROCMHeaderWrapper ROCMInstallSymlinks ROCMInstallTargets ROCMPackageConfigHelpers
      ROCMSetupVersion ROCMSphinxDoc ROCMTest ROCMUtilities
    cmake_options: >-
      ROCM_DEP_ROCMCORE ROCM_ENABLE_CLANG_TIDY ROCM_ENABLE_CPPCHECK ROCM_HEADER_WRAPPER_WERROR ROCM_PLATFORM_VERSION
      ROCM_SYMLINK_LIBS ROCM_USE_DEV_COMPONENT ROCM_WARN_TOOLCHAIN_VAR COMPILER_HAS_TARGET_ID_*
    symbols: rocm_*
  rocm-core: { headers: rocm_version.h }
  rocm-smi-lib:
    cmake_packages: rocm_smi
    headers: rocm_smi/* oam/*
    libraries: rocm_smi64 oam
    programs: rocm-smi
    python_modules: rsmiBindings
    symbols: rsmi_* RSMI_*
  rocminfo: { programs: rocm_agent_enumerator }
  rocr-runtime:
    cmake_packages: hsa-runtime64
    headers: hsa/* hsa.h hsa_ext_amd.h
    libraries: hsa-runtime64
    symbols: hsa_* HSA_*
  rocthrust: { headers: thrust/*, symbols: "thrust::*" }
  roct-thunk-interface:
    cmake_packages: hsakmt
    pkg_config: libhsakmt
    headers: hsakmt/* hsakmt.h
    libraries: hsakmt
    symbols: hsaKmt* HSAKMT_*
  roctracer: { headers: roctx.h roctracer.h, libraries: roctracer64 roctx64, symbols: roctx* }
  tensile: { python_modules: Tensile }

  abseil: { cmake_packages: absl, headers: absl/*, symbols: "absl::*" }
  boost: { symbols: "boost::*", libraries: boost_* }
  bzip2: { cmake_packages: BZip2, headers: bzlib.h, libraries: bz2, symbols: BZ2_* }
  bzip2-program: { programs: bzip2 bunzip2 bzcat }
  clang-runtime: { libraries: clang_rt.* }
  cmake: { programs: ctest cpack, cmake_options: BLA_* COMPILER_HAS_DEPRECATED* COMPILER_HAS_HIDDEN_* PKG_CONFIG_* }
  eigen: { cmake_packages: Eigen3, pkg_config: eigen3, headers: Eigen/* eigen3/*, symbols: "Eigen::*" }
  fmt: { symbols: "fmt::*" }
  gcc: { cmake_packages: Threads, libraries: c, programs: g++ c++ cc }
  gfortran: { programs: f95 }
  git: { cmake_packages: Git, programs: git }
  glog: { pkg_config: libglog }
  grpc:
    cmake_packages: gRPC
    pkg_config: grpc++
    headers: grpcpp/* grpc++/*
    libraries: grpc++
    programs: grpc_cpp_plugin
    symbols: "grpc::*"
  fftw: { cmake_packages: FFTW, pkg_config: fftw3 fftw3f, headers: fftw3.h, libraries: fftw3 fftw3f }
  gtest:
    cmake_packages: GTest
    pkg_config: gtest_main gmock
    headers: gmock/*
    libraries: gtest_main gmock gmock_main
    symbols: "testing::*"
  lapack: { cmake_packages: LAPACK BLAS, libraries: blas }
  libatomic: { libraries: atomic, symbols: __atomic_* }
  libcap: { headers: sys/capability.h, libraries: cap }
  libdrm:
    pkg_config: libdrm_amdgpu
    headers: xf86drm.h xf86drmMode.h drm.h amdgpu.h amdgpu_drm.h
    libraries: drm drm_amdgpu
    symbols: drm* amdgpu_* DRM_* AMDGPU_*
  libdw: { cmake_packages: LibDw, headers: dwarf.h elfutils/*, libraries: dw, symbols: dwarf_* dwfl_* }
  libedit: { cmake_packages: LibEdit, headers: histedit.h editline/*, libraries: edit }
  libelf: { cmake_packages: LibElf, headers: libelf.h gelf.h, libraries: elf, symbols: elf_* gelf_* }
  libffi: { cmake_packages: FFI, headers: ffi.h, libraries: ffi, symbols: ffi_* }
  libmnl: { libraries: mnl, symbols: mnl_* }
  libmount: { pkg_config: mount, libraries: mount, symbols: mnt_* }
  libnl: { pkg_config: libnl-3.0 libnl-genl-3.0, headers: netlink/*, libraries: nl-3 nl-genl-3 }
  libva: { pkg_config: libva-drm, headers: va/*, libraries: va va-drm }
  libxml2: { cmake_packages: LibXml2, pkg_config: libxml-2.0, headers: libxml/*, libraries: xml2 }
  make: { programs: gmake }
  mpi: { cmake_packages: MPI, pkg_config: ompi, headers: mpi.h, programs: mpicc mpicxx, symbols: MPI_* }
  msgpack-cxx: { cmake_packages: msgpack msgpackc-cxx, headers: msgpack.hpp msgpack/*, symbols: "msgpack::*" }
  nanobind: { python_modules: nanobind }
  ncurses: { cmake_packages: Curses Terminfo, pkg_config: tinfo, headers: curses.h ncurses.h term.h, libraries: tinfo curses }
  ninja: { programs: ninja-build }
  nlohmann-json: { cmake_packages: nlohmann_json, pkg_config: nlohmann_json, headers: nlohmann/*, symbols: "nlohmann::*" }
  numa: { cmake_packages: NUMA, headers: numa.h numaif.h, symbols: numa_* mbind get_mempolicy set_mempolicy }
  opencl-loader: { cmake_packages: OpenCL, pkg_config: OpenCL, libraries: OpenCL }
  opengl: { cmake_packages: OpenGL, pkg_config: gl glx egl, headers: GL/* EGL/* KHR/*, libraries: GL GLX EGL }
  openmp: { cmake_packages: OpenMP, headers: omp.h, libraries: omp iomp5, symbols: omp_* __kmpc_* }
  pciutils: { pkg_config: libpci, headers: pci/*, libraries: pci }
  perl: { cmake_packages: Perl, programs: perl }
  pkg-config: { cmake_packages: PkgConfig, programs: pkgconf }
  pkg-rocm-tools: { programs: rocm-target-arch }
  protobuf: { cmake_packages: Protobuf, headers: google/protobuf/*, programs: protoc, symbols: "google::protobuf::*" }
  pybind11: { python_modules: pybind11, symbols: "pybind11::*" }
  python: { cmake_packages: Python Python3 PythonInterp, programs: python3 }
  python-cppheaderparser: { python_modules: CppHeaderParser }
  python-devel: { cmake_packages: PythonLibs Python.Development* Python3.Development*, pkg_config: python3, headers: Python.h, programs: python3-config }
  python-joblib: { python_modules: joblib }
  python-msgpack: { python_modules: msgpack }
  python-packaging: { python_modules: packaging }
  python-setuptools: { python_modules: setuptools distutils }
  python-venv: { python_modules: pip wheel ensurepip, programs: pip pip3 }
  python-yaml: { python_modules: yaml }
  simde: { headers: simde/* }
  sqlite: { cmake_packages: SQLite3, pkg_config: sqlite3, headers: sqlite3.h, libraries: sqlite3, symbols: sqlite3_* }
  suitesparse:
    cmake_packages: CHOLMOD SuiteSparse_config
    headers: cholmod.h
    libraries: cholmod suitesparseconfig
    symbols: cholmod_*
  xxd: { programs: xxd }
  yaml-cpp: { symbols: "YAML::*" }
  zlib: { cmake_packages: ZLIB, headers: zlib.h, libraries: z }
  zstd: { pkg_config: libzstd, headers: zstd.h, symbols: ZSTD_* }
