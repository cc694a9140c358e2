# A made-up plan that uses every part of a recipe. Tests change its format and single fields.
component: demo
distro: test
format: rpm
release: 7.2.3
stack_release: 7.2.3
date: 2026-05-04
arches: [x86_64, aarch64]
hardening: full
toolchain: hip
binaries: true
source_package: demo-src
version: 7.2.3
maintainer: Packager <packager@example.invalid>
about:
  summary: Library for tests
  description: "First paragraph.\n\nSecond paragraph."
  copyright: 2026 The authors
  homepage: https://example.invalid/a%20b
  license: MIT
  licenses: [{deb: Expat, nix: [mit], text: "Permission.\n\nNo warranty.\n"}]
  license_files: [LICENSE]
settings: {debhelper_compat: "13", nixpkgs_commit: master, runtime: clr}
archives:
  - component: demo
    url: https://example.invalid/rocm-7.2.3.tar.gz
    file_name: demo-7.2.3.tar.gz
    top_folder: demo
    subdir: .
    sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
    git: {owner: example, repo: demo, tag: rocm-7.2.3, sparse: [], tree_key: demo}
  - component: extra
    url: https://example.invalid/releases/download/rocm-7.2.3/extra.tar.gz
    file_name: extra-7.2.3.tar.gz
    top_folder: extra
    unpack_into: extra
    subdir: .
    git:
      owner: example
      repo: extra
      tag: rocm-7.2.3
      sparse: [shared]
      tree_key: extra
      tree_hash: sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=
patches: [{file_name: fix.patch, reason: Fixes the build, sha256: ""}]
edits: [{name: no-werror, file: CMakeLists.txt, find: -Werror, replace: "", reason: New warnings}]
build_needs:
  - {id: cmake, package: cmake, purpose: build}
  - {id: base, package: base-devel, purpose: public, min_version: "7.2"}
test_needs: [{id: gtest, package: gtest, purpose: test}]
test_option: BUILD_TEST
build:
  variant: release
  generator: ninja
  stages:
    - {component: extra, cmake_dir: extra, options: []}
    - component: demo
      cmake_dir: .
      options:
        - {name: GPU_TARGETS, value: gfx90a;gfx1100, origin: test}
        - {name: BUILD_TEST, value: "OFF", origin: test}
        - {name: STAGED, value: [{code: $top, value: .}, /staged], origin: test}
  env: [{name: HIP_PLATFORM, value: amd, origin: test}]
  checks: [{name: quiet, command: ["true"], message: It is not quiet}]
  flags:
    - language: cxx
      variable: CXXFLAGS
      compiler: clang
      compiler_version: 21
      offloads: true
      before: [--start-no-unused-arguments]
      live: $(LIVE)
      filter:
        - {patterns: [-fcf-protection*, "-Wp,-D_GLIBCXX_ASSERTIONS"], prefix: -Xarch_host, log: false}
        - {patterns: [-specs=*, --config /a/*], replacement: [], log: false}
        - {patterns: [-flto=auto], replacement: [-flto=thin, "-Wl,-O1"], log: false}
        - {patterns: [-flto=thin, -fPIC, -mllvm *], log: false}
        - {patterns: [-f*, -m*], prefix: -Xarch_host, log: false}
      after: [-Xarch_host, -fstack-protector-strong, --end-no-unused-arguments]
      recorded: []
      flags: []
      dropped: []
  protections: []
  wrapper_switches_off: [fortify]
  targets:
    variables: [GPU_TARGETS]
    list: [gfx90a, gfx1100]
    accepted: [gfx90a, gfx1100]
    fallback: gfx90a
    dropped: []
  memory_per_job: 4096
  rules: []
presets:
  - {variant: release, options: [[GPU_TARGETS, gfx90a]], env: [[CXXFLAGS, -O2]]}
  - {variant: debug, options: [], env: []}
packages:
  - name: demo-src
    component: demo
    role: runtime
    summary: Library for tests
    description: A library.
    license: MIT
    libraries: [{name: demo, soname: "1"}]
    files: [{folder: share, rest: demo/kernels/*.co}]
    siblings: []
    needs: []
    private_libraries: [base]
    replaces: [old-demo]
  - name: demo-src-devel
    component: demo
    role: devel
    summary: Library for tests
    description: A library.
    license: MIT
    libraries: [{name: demo, soname: "1"}]
    files: [{folder: include, rest: demo}, {folder: lib, rest: cmake/demo}]
    siblings: [demo-src]
    needs: [{id: base, package: base-devel, purpose: public, min_version: "7.2"}]
    private_libraries: []
    replaces: []
dropped_files: [{folder: share, rest: doc/demo}, {folder: include, rest: demo/private.h}]
usage: {package: demo, target: "roc::demo", header: demo/demo.h}
hooks: {}
