# The distros change only its script's first line, and a search for git that finds nothing.
kind: host
summary: Tools that list the GPUs that ROCm can use
description: |
  rocminfo prints the properties of each CPU and GPU that the HSA runtime
  sees. rocm_agent_enumerator prints their target names.
license: NCSA
license_files: License.txt
doc_files: README.md
repository: ROCm/rocminfo
needs:
  rocr-runtime: link
  python: run
  # Its lsmod tells whether the driver is loaded.
  kmod: run
options:
  # Upstream ignores CMAKE_BUILD_TYPE, and its default adds -O0, which turns fortify off.
  ROCRTST_BLD_TYPE: Release
edits:
  keep-warnings:
    file: CMakeLists.txt
    find: ${ROCMINFO_CXX_FLAGS} -Werror)
    replace: ${ROCMINFO_CXX_FLAGS})
    reason: Turns off -Werror, since each newer compiler has new warnings.
files:
  bin/rocminfo: tools
  bin/rocm_agent_enumerator: tools
