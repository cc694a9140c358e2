# Ways to break a real build. breakage.py says what each key does.

no-hsa-runtime: { kind: missing-dependency, build: rocminfo 6.1.2 deb, hide: libhsa-runtime-dev, cure: install }
no-ninja: { kind: missing-dependency, build: rocminfo 6.1.2 deb, hide: ninja-build, cure: install }
no-cmake: { kind: missing-dependency, build: rocminfo 6.1.2 deb, hide: cmake, cure: install }
no-rocfft: { kind: missing-dependency, build: hipfft 6.1.2 deb, hide: librocfft-dev, cure: install }
no-hip: { kind: missing-dependency, build: hipfft 6.1.2 deb, hide: libamdhip64-dev, cure: install }
no-numa: { kind: missing-dependency, build: roct-thunk-interface 6.2.4 deb, hide: libnuma-dev, cure: install }
no-numa-headers: { kind: missing-dependency, build: roct-thunk-interface 6.2.4 deb, hide: libnuma-dev *.h, cure: install }
no-libdrm: { kind: missing-dependency, build: roct-thunk-interface 6.2.4 deb, hide: libdrm-dev, cure: install }
no-libdrm-headers: { kind: missing-dependency, build: roct-thunk-interface 6.2.4 deb, hide: libdrm-dev *.h, cure: install }
no-pkg-config: { kind: missing-dependency, build: roct-thunk-interface 6.2.4 deb, hide: pkgconf pkgconf-bin, cure: install }
no-comgr: { kind: missing-dependency, build: rocdbgapi 5.7.1 configure, hide: libamd-comgr-dev, cure: install }
no-libelf: { kind: missing-dependency, build: rocr-runtime 6.1.2 configure, hide: libelf-dev, cure: install }

newer-hsa-runtime-wanted:
  kind: dependency-version
  build: rocminfo 6.1.2 deb
  facts: { edits: { newer: { file: CMakeLists.txt, find: hsa-runtime64 1.0, replace: hsa-runtime64 1.99, reason: A test } } }
  cure: { says: patch the request, facts: { edits: { newer: null } } }
newer-libdrm-wanted:
  kind: dependency-version
  build: roct-thunk-interface 6.2.4 deb
  facts: { edits: { newer: { file: CMakeLists.txt, find: TARGET libdrm), replace: TARGET libdrm>=3), reason: A test } } }
  cure: { says: patch the request, facts: { edits: { newer: null } } }
gcc-newer-than-source:
  kind: dependency-version
  build: rocm-smi-lib 6.1.2 deb
  facts: { edits: { writable-guard: null } }

gcc-warns-in-cxx:
  kind: warning-is-error
  build: rocminfo 6.1.2 deb
  facts: { edits: { keep-warnings: null }, flags: { -Wold-style-cast: both } }
  cure: setting
gcc-warns-in-c:
  kind: warning-is-error
  build: roct-thunk-interface 6.2.4 deb
  facts: { flags: { -Werror: both, -Wswitch-enum: both } }
  cure: setting
clang-warns:
  kind: warning-is-error
  build: hipscale 5.7.1 deb
  facts: { flags: { -Werror: both, -Wmissing-prototypes: both } }
  cure: setting

flag-of-amds-llvm:
  kind: llvm-mismatch
  build: hipscale 5.7.1 deb
  facts: { flags: { -parallel-jobs=2: both } }
llvm-option-of-later-release:
  kind: llvm-mismatch
  command: hipcc --offload-arch=gfx90a -mllvm -amdgpu-coerce-illegal-types=1 -c /lab/diagnose/indexed.hip
bitcode-of-llvm-19:
  kind: llvm-mismatch
  command: clang++-19 -O2 -flto -fPIC -D__HIP_PLATFORM_AMD__ -c /lab/diagnose/compiles-kernel.cpp -o a.o && clang++-$LLVM -flto -fuse-ld=lld -shared a.o
  env: { LLVM: "17" }
  cure: { says: right LLVM, env: { LLVM: "19" } }

rocprim-by-gcc:
  kind: wrong-compiler
  build: rocprim 5.7.1 configure
  facts: { toolchain: host }
  cure: setting
kernel-by-gcc:
  kind: wrong-compiler
  command: $CXX -D__HIP_PLATFORM_AMD__ -I/lab/project/hipscale-1.0.0/include -c /lab/project/hipscale-1.0.0/src/kernel.cpp
  env: { CXX: g++ }
  cure: { says: ROCm's clang++, env: { CXX: clang++-17 -x hip --offload-arch=gfx90a -fgpu-rdc } }
hipcc-as-hip-compiler:
  kind: wrong-compiler
  command: cmake --fresh -S /lab/diagnose -B build -DCMAKE_HIP_COMPILER=$CXX -DCMAKE_HIP_COMPILER_ROCM_ROOT=/usr -DCMAKE_HIP_ARCHITECTURES=gfx90a
  env: { CXX: hipcc }
  cure: { says: ROCm's clang++, env: { CXX: /usr/lib/llvm-17/bin/clang++ } }
gcc-flag-for-clang:
  kind: wrong-compiler
  build: hipscale 5.7.1 deb
  facts: { flags: { -fno-canonical-system-headers: both } }
  cure: setting

headers-of-later-hip:
  kind: second-rocm-picked-up
  build: hipscale 5.7.1 deb
  system: mkdir -p /opt/rocm/include && tar -xf "$SOURCE_clr" -C /opt/rocm/include --strip-components=3 --wildcards '*/hipamd/include/hip'
  facts: { flags: { -I/opt/rocm/include: both } }
  cure: { says: remove the other ROCm, system: rm -r /opt/rocm }

hiprand-submodule:
  kind: submodule-missing-from-tarball
  build: rocrand 5.7.1 configure
  facts: { options: { BUILD_HIPRAND: "ON" } }
  cure: option

tests-turned-off: { kind: optional-part-not-built, build: hipfft 6.1.2 hipfft-test }
installs-what-is-not-built:
  kind: optional-part-not-built
  build: rocminfo 6.1.2 deb
  source: echo 'install(FILES ${CMAKE_BINARY_DIR}/rocminfo.1 TYPE MAN)' >>CMakeLists.txt
  cure: { says: patch out its install(), source: "true" }

config-names-absent-library:
  kind: cmake-config-broken
  build: hipfft 6.1.2 deb
  hide: librocfft0
  cure: { says: install that one, hide: "" }
config-lacks-targets:
  kind: cmake-config-broken
  build: hipfft 6.1.2 deb
  hide: librocfft-dev *-targets.cmake
  cure: { says: install that one, hide: "" }

spec-excludes-cpu:
  kind: host-arch-unsupported
  build: rocminfo 6.1.2 rpm
  env: { RPMBUILD_OPTIONS: --target s390x }
  cure: { says: build for x86_64 only, env: { RPMBUILD_OPTIONS: "" } }
runtime-for-arm:
  kind: host-arch-unsupported
  command: tar -xf "$SOURCE_rocr_runtime" --strip-components=1 && $CXX -std=c++17 -fsyntax-only -Isrc -Isrc/inc src/core/util/timer.cpp -include src/core/util/locks.h -DLITTLEENDIAN_CPU=1 -idirafter /usr/include
  env: { CXX: aarch64-linux-gnu-g++ }
  cure: { says: build for x86_64 only, env: { CXX: g++ } }

python-opens-library:
  kind: dlopen-target-not-found
  command: python3 -c 'import ctypes; ctypes.CDLL("libnuma.so")'
  hide: libnuma-dev
  cure: install
kernel-lacks-header:
  kind: run-time-kernel-compile-fails
  command: g++ -D__HIP_PLATFORM_AMD__ /lab/diagnose/compiles-kernel.cpp -lamdhip64 -o compile && ./compile
  hide: librocprim-dev
  cure: { says: depend on the headers, hide: "" }

deb-lacks-program: { kind: file-list-mismatch, build: rocminfo 6.1.2 deb, facts: { files: { bin/rocm_agent_enumerator: null } }, cure: setting }
rpm-lacks-program: { kind: file-list-mismatch, build: rocminfo 6.1.2 rpm, facts: { files: { bin/rocm_agent_enumerator: null } }, cure: setting }
deb-lists-too-much: { kind: file-list-mismatch, build: rocminfo 6.1.2 deb, facts: { files: { bin/rocm-gone: tools } }, cure: setting }
rpm-lists-too-much: { kind: file-list-mismatch, build: rocminfo 6.1.2 rpm, facts: { files: { bin/rocm-gone: tools } }, cure: setting }
deb-lacks-headers: { kind: file-list-mismatch, build: roct-thunk-interface 6.2.4 deb, facts: { files: { include/hsakmt: null, lib/cmake/hsakmt: null } }, cure: setting }
deb-lacks-library: { kind: file-list-mismatch, build: roct-thunk-interface 6.2.4 deb, facts: { libraries: { hsakmt: null } }, cure: setting }
rpm-lacks-document:
  kind: file-list-mismatch
  build: rocminfo 6.1.2 rpm
  facts: { doc_files: NEWS.md }
  cure: { says: doc_files, facts: { doc_files: README.md } }

rpm-edit-outdated:
  kind: patch-does-not-apply
  build: rocminfo 6.1.2 rpm
  facts: &outdated { edits: { outdated: { file: CMakeLists.txt, find: no such text, replace: other text, reason: A test } } }
  cure: setting
deb-edit-outdated: { kind: patch-does-not-apply, build: rocminfo 6.1.2 deb, facts: *outdated, cure: setting }
rpm-patch-outdated:
  kind: patch-does-not-apply
  build: rocminfo 6.1.2 rpm
  facts: &patched { patches: { outdated.patch: A test } }
  cure: &unpatched { says: remove it, facts: { patches: { outdated.patch: null } } }
deb-patch-outdated: { kind: patch-does-not-apply, build: rocminfo 6.1.2 deb, facts: *patched, cure: *unpatched }
