# The distros change only how its tests are compiled.
kind: hip-headers
summary: Templates for the matrix instructions of AMD GPUs
description: |
  rocWMMA splits matrix products into fragments that the lanes of a wavefront
  multiply together. It is for use inside HIP kernels.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rocWMMA
needs:
  openmp: public
  rocblas: test
options:
  ROCWMMA_BUILD_SAMPLES: "OFF"
files:
  # Lists of tests, which are not built.
  bin/rocwmma: drop
test_option: ROCWMMA_BUILD_TESTS
# No `usage`: its CMake package leaves it to a program to find HIP and OpenMP first.
cases:
  - when: { distro: rhel8, base: self }
    unavailable: it needs OpenMP, which the compiler's recipe does not build
  - when: { rocm: ..6.4 }
    # Inferred: the last release that looks for it even with no benchmarks.
    needs:
      rocm-smi-lib: public
