# Recipes and plans of other releases. out/example has those of the default one.
recipe-fedora-5.7: {run: rocsmith generate hipfft --rocm 5.7.1 --distro fedora && cat out/*/*/*.spec}
recipe-rhel8-6.4: {run: rocsmith generate hipfft --rocm 6.4.3 --distro rhel8 && cat out/*/*/*.spec}
recipe-debian-6.4: {run: rocsmith generate rocblas --rocm 6.4.3 --distro debian && cat out/*/*/debian/rules}
recipe-nixos-7.1: {run: rocsmith generate hipfft --rocm 7.1.1 --distro nixos && cat out/*/*/package.nix}
recipe-fedora-7.14: {run: rocsmith generate rocminfo --rocm 7.14.0 --distro fedora && cat out/*/*/*.spec}
plan-debian-6.1: {run: rocsmith plan rocm-cmake --rocm 6.1.2 --distro debian}
plan-fedora-7.2: {run: rocsmith plan half --distro fedora}

command-init: {run: rocsmith init rocrand --distro debian && cat rocsmith.yaml}
command-generate-check: {run: rocsmith generate rocminfo --distro fedora && sed -i s/NCSA/MIT/ out/*/*/*.spec && rocsmith generate rocminfo --distro fedora --check}
command-list: {run: rocsmith list distros}
command-order: {run: rocsmith order hipfft --distro debian}
command-explain: {run: rocsmith explain hipfft --distro fedora}
command-diff: {run: rocsmith diff 6.4.3 7.2.3 hipfft --distro debian}
command-policy-report: {run: "rocsmith policy report hipfft rocminfo --distro debian | sed '/^Rules/q'"}
command-policy-check:
  run: rocsmith policy check rocminfo --distro debian
  files: {rocsmith.yaml: "rules: {lax: {when: {component: rocminfo}, waives: relro, reason: It fails.}}"}
command-diagnose:
  run: rocsmith diagnose build.log --distro debian
  files: {build.log: "error: option 'cf-protection=return' cannot be specified on this target\n"}
command-audit: {run: mkdir empty && rocsmith audit empty}
command-probe: {run: rocsmith probe rocminfo --distro debian --compiler false}
command-lock: {run: mkdir clones && rocsmith lock rocrand --rocm 6.4.4 --distro nixos --mirror clones}

error-syntax: {run: rocsmith generate, files: {rocsmith.yaml: "defaults:\n  options:\n    A: @prefix@\n"}}
error-tab: {run: rocsmith generate, files: {rocsmith.yaml: "components:\n\trocrand: {}\n"}}
error-unknown-key: {run: rocsmith generate, files: {rocsmith.yaml: "rocm: 7.2.3\ndistro: fedora\n"}}
error-duplicate-key: {run: rocsmith generate, files: {rocsmith.yaml: "rocm: 7.2.3\nrocm: 6.4.3\n"}}
error-wrong-shape: {run: rocsmith generate, files: {rocsmith.yaml: "defaults:\n  patches: [fix.patch]\n"}}
error-unknown-word: {run: rocsmith generate, files: {rocsmith.yaml: "defaults:\n  needs: {zlib: linked}\n"}}
error-bad-version: {run: rocsmith generate, files: {rocsmith.yaml: "rocm: seven\n"}}
error-unknown-release: {run: rocsmith generate, files: {rocsmith.yaml: "rocm: 7.3\n"}}
error-name-in-a-list: {run: rocsmith generate, files: {rocsmith.yaml: "manage:\n  - rocrand\n  - rocblass\n"}}
error-unknown-target: {run: rocsmith generate, files: {rocsmith.yaml: "targets: gfx90a gfx9000\n"}}
error-unknown-dependency: {run: rocsmith generate rocrand, files: {rocsmith.yaml: "defaults:\n  needs: {zstandard: link}\n"}}
error-unknown-variable: {run: rocsmith generate rocrand, files: {rocsmith.yaml: "defaults:\n  options: {A: '@prefx@'}\n"}}
error-bad-hash: {run: rocsmith generate, files: {rocsmith.yaml: "components:\n  rocrand:\n    sha256: abc\n"}}
error-bad-flag: {run: rocsmith generate, files: {rocsmith.yaml: "defaults:\n  flags: {'-DA=$(id)': both}\n"}}
error-missing-patch: {run: rocsmith generate rocrand, files: {rocsmith.yaml: "defaults:\n  patches: {gone.patch: Why.}\n"}}
error-removes-nothing: {run: rocsmith generate, files: {rocsmith.yaml: "defaults:\n  options:\n    NOT_THERE:\n"}}
error-later-stage: {run: rocsmith generate comgr --distro fedora, files: {rocsmith.yaml: "components:\n  comgr:\n    flags: {-DA: both}\n"}}
error-contradiction: {run: rocsmith generate rocrand, files: {rocsmith.yaml: "rules:\n  a: {options: {X: 1}}\n  b: {options: {X: 2}}\n"}}
error-lost-protection: {run: rocsmith generate rocrand --distro debian, files: {rocsmith.yaml: "defaults:\n  link_flags: {-no-pie: both}\n"}}
error-hook-replaces-flags:
  run: rocsmith generate rocrand --distro fedora
  files: {rocsmith.yaml: "defaults:\n  hooks: {rpm.before_configure: export CXXFLAGS=-O2}\n"}
error-cycle: {run: rocsmith generate, files: {profiles/a.yaml: "kinds:\n  project: {kind: host}\n", rocsmith.yaml: ""}}
error-template: {run: rocsmith generate rocrand --distro debian, files: {templates/deb/watch.tera: "version=4\n{{ homepage }}\n"}}
error-no-hash: {run: rocsmith generate rocrand --rocm 6.4.4 --distro nixos}
