# The newest source that the lab has of AMD's additions to LLVM, against the LLVM of ROCm 7.2.
schema: 1
components:
  comgr: { rocm: 7.0.2 }
  device-libs: { rocm: 7.0.2 }
  hipcc: { rocm: 7.0.2 }
