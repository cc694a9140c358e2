# Changed as for Debian, whose tools the stand-ins have: edits for clang 21, which is newer than ROCm's
# for these releases, and no tracing hooks in clr, for lack of CppHeaderParser.
schema: 1
components:
  clr:
    options:
      USE_PROF_API: "OFF"
    files:
      include/hip_prof_str.h: null
  hipify:
    cases:
      - when: { rocm: 7.0.. }
        edits:
          options-owner:
            file: src/main.cpp
            find: IntrusiveRefCntPtr<clang::DiagnosticOptions>
            replace: std::unique_ptr<clang::DiagnosticOptions>
            reason: clang 21 no longer counts the references to these options.
          options-by-reference:
            file: src/main.cpp
            find: "&*diagOpts"
            replace: "*diagOpts"
            reason: clang 21 takes these options by reference.
  rocr-runtime:
    cases:
      - when: { rocm: 6.4 }
        edits:
          trap-handlers:
            file: runtime/hsa-runtime/core/runtime/trap_handler/CMakeLists.txt
            find: gfx940;gfx941;
            replace: gfx942;gfx942;
            reason: clang 21 knows neither gfx940 nor gfx941, and gfx942 runs the same code.
          copy-shaders:
            file: runtime/hsa-runtime/core/runtime/blit_shaders/CMakeLists.txt
            find: gfx940;
            replace: gfx942;
            reason: clang 21 does not know gfx940, and gfx942 runs the same code.
          image-kernels:
            file: runtime/hsa-runtime/image/blit_src/CMakeLists.txt
            find: gfx940;gfx941;
            replace: ""
            reason: clang 21 knows neither gfx940 nor gfx941.
          image-kernel-gfx940:
            file: runtime/hsa-runtime/image/blit_kernel.cpp
            find: ocl_blit_object_gfx940
            replace: ocl_blit_object_gfx942
            reason: The kernel for gfx940 is no longer built.
          image-kernel-gfx941:
            file: runtime/hsa-runtime/image/blit_kernel.cpp
            find: ocl_blit_object_gfx941
            replace: ocl_blit_object_gfx942
            reason: The kernel for gfx941 is no longer built.
