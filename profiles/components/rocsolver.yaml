# Fedora's patches add job limits, which `memory_per_job` sets here. Debian's fix getf2, stebz and getri; they
# could not be read, and are not taken over.
kind: hip-library
summary: LAPACK routines for AMD GPUs
description: |
  rocSOLVER factorises dense matrices, solves linear systems and finds
  eigenvalues and singular values on AMD GPUs.
license: BSD-2-Clause AND BSD-3-Clause
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/rocSOLVER
languages: c cxx
memory_per_job: 8000
needs:
  rocblas: public
  rocprim: link
  fmt: link
libraries:
  rocsolver: "0"
usage: { package: rocsolver, target: "roc::rocsolver", header: rocsolver/rocsolver.h }
cases:
  # Later releases load rocSPARSE when a program asks for it.
  - when: { rocm: ..6.1 }
    needs:
      rocsparse: link
  - when: { rocm: ..6.4 }
    targets_variable: AMDGPU_TARGETS

  - when: { format: nix, rocm: 6.2.. }
    needs:
      rocsparse: run
    hooks:
      nix.attributes/loaded: |
        # It opens rocSPARSE by name.
        postFixup = "patchelf --add-rpath ${rocsparse}/lib $out/lib/librocsolver.so";
