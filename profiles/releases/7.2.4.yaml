# Hashes are quoted, not recomputed, from: nixpkgs, openRuyi's RPM specs.
tag: rocm-7.2.4
date: 2026-05-28
llvm: "22"
sha256:
  ROCm/rocm-cmake: e7a28cb4baf8afbc21204d37e132dae7e12b2d980a2600948fe35cc4d8ac8087
  ROCm/rocminfo: 4e7a456d23c44f7d0136715635190134ba3c572bdc595515d28182c674a62e33
trees:
  ROCm/rocm-systems:projects/rocm-smi-lib,shared: sha256-Si8SbeVKUBtqk6h2QJ9ssQV68bLq6TvESrYXJuArHd8=
