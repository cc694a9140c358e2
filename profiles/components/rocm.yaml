# A recipe needs a source, so this one takes rocm-core's and builds nothing of it.
kind: project
releases: "7.2"
summary: AMD's software stack for computing on GPUs
description: |
  This package has no programs of its own. It installs the ROCm compiler,
  runtime, libraries and tools.
license_files: LICENSE.md
repository: ROCm/rocm-systems
subdir: projects/rocm-core
leave_out: projects
cmake_dir: whole-stack
unavailable: only the usual stack of Fedora and Debian has it
patches:
  whole-stack.patch: Add a CMake project that installs nothing.
cases:
  - when: { distro: fedora debian, prefixed: false, arch: x86_64 }
    unavailable: null
    packages:
      rocm:
        needs: >-
          amdsmi aqlprofile clr hipblas hipblaslt hipcc hipfft hiprand hipsolver hipsparse hipsparselt migraphx miopen
          rccl rdc rocalution rocblas rocdecode rocfft rocjpeg rocm-core rocm-smi-lib rocminfo rocprofiler-register
          rocr-runtime rocrand rocsolver rocsparse roctracer rpp
    cases:
      - when: { format: rpm }
        packages:
          rocm: { fields: { Requires: "rocm-clinfo, rocm-opencl" } }
          rocm-devel: &devel
            summary: Headers and tools for building with ROCm
            role: devel
            needs: >-
              rocm amdsmi aqlprofile clr half hipblas hipblas-common hipblaslt hipcub hipfft hipify hiprand hipsolver
              hipsparse hipsparselt migraphx miopen rccl rdc rocalution rocblas rocdbgapi rocdecode rocfft rocjpeg
              rocm-cmake rocm-core rocm-smi-lib rocprim rocprofiler-register rocr-runtime rocrand rocsolver rocsparse
              rocthrust roctracer rocwmma rpp
      - when: { format: deb }
        packages: { rocm-dev: *devel }
