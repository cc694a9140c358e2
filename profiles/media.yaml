kinds:
  # A library that drives the GPU's video engine through VA-API.
  video-engine:
    kind: hip
    license_files: LICENSE
    needs:
      libdrm: link
      libva: link
      va-driver: run
    options:
      ROCM_PATH: "@rocm_path@"
      CMAKE_INSTALL_LIBDIR: "@libdir@"
    libraries:
      "@id@": "0"
    files:
      include/@id@: devel
      # Samples, and their videos and pictures.
      share/@id@: drop
    cases:
      - when: { rocm: ..7.1 }
        edits:
          keep-compiler:
            file: CMakeLists.txt
            find: set(CMAKE_CXX_COMPILER
            replace: set(UNUSED_CXX_COMPILER
            reason: The compiler is the distro's choice.
        cases:
          - when: { format: deb rpm }
            options:
              # It looks only in the folder of AMD's driver.
              LIBVA_INCLUDE_DIR: /usr/include
      - when: { rocm: ..7.2, format: nix }
        unavailable: these releases read /etc/os-release, and look for VA-API only under /opt and /usr
      # Inferred: the first release that asks for it.
      - when: { rocm: 6.3.. }
        min_versions:
          libva: "2.16"
      - when: { rocm: "6.4" }
        edits:
          link-libdrm:
            file: CMakeLists.txt
            find: ${LINK_LIBRARY_LIST} ${LIBVA_DRM_LIBRARY}
            replace: ${LINK_LIBRARY_LIST} ${LIBVA_DRM_LIBRARY} drm_amdgpu
            reason: The library calls libdrm, but does not link it.
      # Inferred: 6.4 has the old soname and no CMake package, and 7.1 the new one and a package.
      - when: { rocm: 7.0.. }
        needs:
          rocprofiler-register: link
        libraries:
          "@id@": "1"
        files:
          lib/cmake/@id@: devel
