# Debian builds it with the runtime, and its package needs that exact version. A recipe of its own keeps the root of the
# stack free of these dependencies.
kind: host
releases: 6.4, 7.2
summary: Tests of the HSA runtime for AMD GPUs
description: |
  rocrtst exercises the queues, memory and signals of the HSA runtime. It needs
  a GPU, and must be started in its own folder.
license: NCSA
repository: ROCm/ROCR-Runtime
cmake_dir: rocrtst/system
languages: cxx
targets_variable: GPU_TARGETS
unavailable: only Debian's usual stack has it
tools_package: libhsa-runtime64-tests
needs:
  gtest: link
  hwloc: link
  libdrm: link
  numa: link
  llvm-project: build
  clang-runtime: build
  device-libs: build
  rocr-runtime: link
patches:
  rocrtst-system-libraries.patch: Build with the system's hwloc and GoogleTest.
options:
  CLANG: "@llvm_bin@/clang"
  BITCODE: "@bitcode@"
edits:
  hwloc-2:
    file: rocrtst/suites/performance/memory_async_copy.cc
    find: HWLOC_TOPOLOGY_FLAG_IO_DEVICES
    replace: 0); hwloc_topology_set_io_types_filter(topology_, HWLOC_TYPE_FILTER_KEEP_IMPORTANT
    reason: hwloc 2 finds PCI devices by a filter, in place of this flag.
files:
  libexec/rocm: tools
cases:
  - when: { distro: debian, prefixed: false, arch: x86_64 }
    unavailable: null
  - when: { rocm: "6.4" }
    needs: { rocm-smi-lib: link }
    options: { SMI_LIBRARY: rocm_smi64 }
  - when: { rocm: "7.2" }
    needs: { amdsmi: link }
    options: { SMI_LIBRARY: amd_smi }
    repository: ROCm/rocm-systems
    subdir: projects/rocr-runtime
    leave_out: projects
