kind: host
aliases: rocm-half
summary: Half-precision floating-point type for C++
description: |
  One header with a 16-bit floating-point type for host code. This is version
  1.12 as AMD keeps it, under the path that ROCm's libraries include.
copyright: Christian Rau
doc_files: README.txt
repository: ROCm/half
binaries: false
needs:
  rocm-cmake: build
files:
  include/half: devel
  # The old place, which the distros' own half 2 has.
  include/half.hpp: drop
cases:
  - when: { distro: fedora debian }
    # Their `half` is version 2.
    package: rocm-half
