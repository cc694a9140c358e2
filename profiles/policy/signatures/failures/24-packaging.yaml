# The checks and rewrites that follow the build.

rpath-refused:
  kind: rpath-check
  match:
    - 'ERROR +0\d+: file .* contains .*r(un)?path'
    - '\bE: .*(binary-or-shlib-defines-rpath|custom-library-search-path)'
    - 'RPATH of binary .* contains a forbidden reference'
    - 'files contain insecure R(UN)?PATH|\bE: Insecure R(UN)?PATH'
    - "'check-rpaths' detected a broken R(UN)?PATH"
  cause: The distro's check rejects a search path in an installed file. CMake copies link folders into it, and ROCm projects add their own.
  fix: Pass -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=OFF, and under /usr also -DCMAKE_SKIP_INSTALL_RPATH=ON. Under /opt, use paths that begin with $ORIGIN.
  setting: |
    components:
      COMPONENT:
        options:
          CMAKE_INSTALL_RPATH_USE_LINK_PATH: "OFF"
  evidence: https://github.com/ROCm/rocm-systems/pull/864

dwz-fails:
  kind: post-processing-breaks-binary
  match:
    - 'dh_dwz: error: dwz '
    - 'dh_dwz: (error: )?dwz .*returned exit code'
  cause: &dwz dwz cannot process these binaries. It does not understand the DWARF 5 that clang writes.
  fix: &dwz-fix Skip dwz, with an empty override_dh_dwz target in debian/rules or %global _find_debuginfo_dwz_opts %{nil} in a spec. Or compile with -gdwarf-4.
  setting: &dwarf4 |
    components:
      COMPONENT:
        flags:
          "-gdwarf-4": both
  evidence: https://github.com/ROCm/TheRock/issues/5076

dwz-meets-dwarf5:
  kind: post-processing-breaks-binary
  role: warning
  match:
    - 'Unknown debugging section \.debug_'
    - 'dwz: .*Unknown DWARF DW_FORM'
    - '(dwz|debugedit): .*(Unknown DWARF DW_|DWARF version \d+ .*unhandled|DWARF CU type \S+ unhandled)'
  cause: *dwz
  fix: *dwz-fix
  setting: *dwarf4
  evidence: https://github.com/ROCm/TheRock/issues/3582

code-object-stripped:
  kind: post-processing-breaks-binary
  match:
    - 'InitElf: failed: null sections'
  cause: A GPU code object was stripped during packaging and lost a table that the loader needs.
  fix: &no-strip Keep .hsaco and .co files from strip. In debian/rules, use dh_strip -X.hsaco -X.co; with Nix, stripExclude.
  evidence: https://github.com/ROCm/TheRock/pull/4590

library-damaged-by-strip:
  kind: post-processing-breaks-binary
  match:
    - 'ELF load command (address/offset not (page-|properly )aligned|alignment not page-aligned)'
  suspected: true
  cause: A tool that rewrote the library after its link left the segments misaligned. llvm-strip 18 has done so to a library of ROCm's profiler.
  fix: Use a newer strip, or keep that file from strip and patchelf. In debian/rules, use dh_strip -XNAME.
  evidence: https://github.com/ROCm/TheRock/pull/3932

strip-fails:
  kind: post-processing-breaks-binary
  match:
    - '\bstrip: error: .*(\.bc\)?''?: .*not recognized as a valid object|goes past the end of the file)'
    - '\b(strip|objcopy): .*not enough room for program headers'
    - 'dh_strip: (error: )?\S*(strip|objcopy) .*\.(a|hsaco|co|bc)(\.debug)? returned exit code'
  cause: Packaging ran strip on a file that it cannot handle, such as GPU code, an archive of bitcode, or a library that another tool has rewritten.
  fix: Keep that file from strip. In debian/rules, use dh_strip -XNAME; with Nix, stripExclude.
  evidence: https://github.com/ROCm/TheRock/pull/2100

code-object-given-to-strip:
  kind: post-processing-breaks-binary
  role: warning
  match:
    - (strip|objcopy).* Unable to recognise the (format|architecture) of the input file .*\.(hsaco|co)\b
    - '(No build ID note found in|debugedit: ).*\.(hsaco|co)\b'
    - '(strip|objcopy|objdump).*\.(hsaco|co|bc)\)?''?: (file format not recognized|Unable to recognise|invalid bfd target|can''t disassemble)'
    - '(strip|objcopy).* Unable to recognise the (format|architecture) of the input file .*%rocm%'
  cause: Packaging ran the host's strip or debug tools on a GPU code object, which they cannot handle.
  fix: *no-strip
  evidence: https://github.com/ROCm/TheRock/pull/4590
