name: Debian 13
extends: debian
gcc: "14"
llvm: "17"
glibc: "2.41"
cmake: "3.31"

# Its pkg-rocm-tools has no rocm-target-arch.
live_targets: ""
live_targets_need: []

settings:
  suite: trixie
  standards_version: 4.7.2

defaults:
  # A stable release gets no newer series.
  below_version: null
  cases:
    # Only Debian's own fork compiles against the released LLVM 17.
    - when: { component: comgr device-libs }
      supplied_by: Debian
    - when: { component: hipcc, rocm: 6.1.. }
      supplied_by: Debian

cases:
  # Trixie's own stack mixes releases: HIP and most libraries are 5.7, and BLAS and the solvers 5.5.
  - when: { rocm: ..6.2 }
    defaults:
      min_version: "5.7"
      cases:
        - when: { component: rocblas hipblas rocsolver hipsolver }
          min_version: "5.5"
