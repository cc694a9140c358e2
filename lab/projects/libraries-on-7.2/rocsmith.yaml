# The newest source that the lab has of each library, on the toolchain of ROCm 7.2.
schema: 1
components:
  hipcub: { rocm: 6.4.3 }
  hipfft: { rocm: 6.4.3 }
  hipsolver: { rocm: 6.4.1 }
  hipsparse: { rocm: 6.4.3 }
  rocprim: { rocm: 6.4.3 }
  rocrand: { rocm: 6.4.3 }
  rocthrust: { rocm: 6.4.4 }
