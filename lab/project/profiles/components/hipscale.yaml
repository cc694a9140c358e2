kind: hip
summary: Scales arrays on AMD GPUs
description: |
  hipscale multiplies an array in GPU memory by a factor. Its kernel calls a
  function in another source file, so it needs relocatable GPU code.
license: MIT
copyright: The rocsmith authors
version: 1.0.0
url: https://example.org/hipscale-1.0.0.tar.gz
sha256: e62c49d826a29c70a98ddb5d49485ff73e61799410d28564c96fac0c76e1c746
targets_variable: GPU_TARGETS
flags:
  -fgpu-rdc: both
libraries:
  hipscale: "1"
files:
  include/hipscale: devel
  lib/cmake/hipscale: devel
usage: { package: hipscale, target: "hipscale::hipscale", header: hipscale/hipscale.h }
