# Fedora and Debian give libhipfftw a soname too. Their other changes are to its tests, documents and private symbols.
kind: hip-wrapper
summary: Portable interface to fast Fourier transforms on GPUs
description: |
  hipFFT offers the interface of cuFFT, and hands the work to rocFFT.
license_files: LICENSE.md
doc_files: README.md
repository: ROCm/hipFFT
needs:
  rocfft: link
libraries:
  hipfft: "0"
usage: { package: hipfft, target: "hip::hipfft", header: hipfft/hipfft.h }
cases:
  - when: { rocm: 7.1.. }
    libraries:
      hipfftw: "0"
  - when: { rocm: 7.1..7.2 }
    edits:
      hipfftw-soname:
        file: library/CMakeLists.txt
        find: include( GenerateExportHeader )
        replace: cmake_language(EVAL CODE "include(GenerateExportHeader)\nrocm_set_soversion(hipfftw ${hipfft_SOVERSION})")
        reason: Upstream gives libhipfftw no version.
