# The switch `test`, which packages upstream's tests under the name that each distro has for them.
# The programs stay in bin, since several look for their data from there.
cases:
  - when: { distro: fedora debian, rocm: "7.2" }
    cases:
      - when: { component: hipsolver rocalution rocfft }
        test_option: BUILD_CLIENTS_TESTS
        needs: { gtest: test }
      # The tests would take only LAPACK's own CMake package, and not the distro's choice of LAPACK.
      - when: { component: hipsolver }
        options: { HIPSOLVER_FIND_PACKAGE_LAPACK_CONFIG: "OFF" }
        needs: { hipsparse: test, lapack: test }
      # Its tests enable Fortran, for which the recipe filters none of Fedora's flags.
      - when: { component: rocsolver, format: deb }
        test_option: BUILD_CLIENTS_TESTS
        options: { ROCSOLVER_FIND_PACKAGE_LAPACK_CONFIG: "OFF" }
        needs: { gtest: test, gfortran: test, lapack: test }
      - when: { component: rocfft }
        needs: { boost: test, fftw: test, hiprand: test, openmp: test }

  - when: { distro: fedora, rocm: "7.2" }
    cases:
      - when: { component: hiprand hipsolver rccl rocalution rocfft rocrand }
        switches: &switch
          test: { about: &about Packages upstream's tests., builds_tests: true }
      - when: { component: hiprand rocalution rocfft rocrand }
        packages:
          "@id@-test": &programs { summary: &tests Upstream's tests of the library, switch: test, needs: runtime, files: bin/* }
      - when: { component: hipsolver }
        packages:
          hipsolver-test: &with-data { summary: *tests, switch: test, needs: runtime, files: bin/* share/@id@ }
      - when: { component: rccl }
        packages:
          rccl-test: &rccl { summary: *tests, switch: test, needs: runtime, files: bin/rccl-UnitTests* }
      # Fedora ships this one.
      - when: { component: hiprand }
        with: { test: true }

  - when: { distro: debian, prefixed: false, rocm: "7.2" }
    cases:
      - when: { component: hiprand rccl rocalution rocfft rocrand }
        switches: *switch
      # Their programs have names such as test_normal_distribution.
      - when: { component: hiprand rocrand }
        packages:
          lib@id@1-tests:
            { summary: *tests, switch: test, needs: runtime, file_lines: [usr/bin/* usr/libexec/rocm/lib@id@1-tests] }
      - when: { component: rccl }
        packages: { librccl1-tests: *rccl }
      - when: { component: rocalution }
        packages: { librocalution1-tests: *programs }
      - when: { component: rocfft }
        packages: { librocfft0-tests: *programs }
      - when: { component: hipblas }
        switches:
          test:
            about: &with-benchmarks Packages upstream's tests and benchmarks.
            options: &blas-clients
              BUILD_CLIENTS_TESTS: "ON"
              BUILD_CLIENTS_BENCHMARKS: "ON"
              BUILD_FORTRAN_CLIENTS: "OFF"
              LINK_BLIS: "OFF"
            needs: { blas: link, gtest: link, lapack64: link, openmp: link, python-yaml: build }
        packages:
          libhipblas3-tests: *programs
          libhipblas3-bench: &benchmarks
            { summary: Upstream's benchmarks of the library, switch: test, needs: runtime, files: bin/@id@-bench* }
      - when: { component: hipblaslt }
        switches:
          test:
            about: *with-benchmarks
            options:
              { HIPBLASLT_ENABLE_CLIENT: "ON", HIPBLASLT_ENABLE_OPENMP: "ON", HIPBLASLT_ENABLE_BLIS: "OFF", HIPBLASLT_ENABLE_SAMPLES: "OFF" }
            needs: &tensilelite-clients
              { blas: link, gfortran: build, gmock: link, lapack: link, openmp: link, rocm-smi-lib: link }
        packages: { libhipblaslt1-tests: *programs, libhipblaslt1-bench: *benchmarks }
      - when: { component: hipsparselt }
        switches:
          test:
            about: *with-benchmarks
            options:
              HIPSPARSELT_BUILD_TESTING: "ON"
              HIPSPARSELT_ENABLE_CLIENT: "ON"
              HIPSPARSELT_ENABLE_OPENMP: "ON"
              HIPSPARSELT_ENABLE_BLIS: "OFF"
            needs: *tensilelite-clients
        packages: { hipsparselt-tests: *programs }
      - when: { component: miopen }
        switches:
          test: { about: *about, builds_tests: true, options: { MIOPEN_TEST_DISCRETE: "OFF" }, needs: { gmock: link } }
        packages: { libmiopen1-tests: *programs }
      - when: { component: migraphx }
        switches: *switch
        hooks:
          # It installs nothing where no tests were built.
          deb.install/tests: DESTDIR=debian/tmp cmake --install obj-migraphx --component tests
        packages:
          migraphx-tests: { summary: *tests, switch: test, needs: runtime, files: libexec/installed-tests }

  # The lab has the source of these at 6.4.
  - when: { distro: debian, prefixed: false, rocm: "6.4, 7.2" }
    cases:
      - when: { component: hipfft }
        # The tests look for HIP's module only in AMD's layout.
        options: { CMAKE_MODULE_PATH: "@prefix@/@libdir@/cmake/hip" }
        switches:
          test:
            about: *about
            options: { BUILD_CLIENTS_TESTS: "ON", BUILD_CLIENTS_TESTS_OPENMP: "OFF" }
            needs: { boost: link, fftw: link, gtest: link, hiprand: link }
        packages: { libhipfft0-tests: *programs }
      - when: { component: hipsolver }
        switches:
          test:
            about: *about
            options: { BUILD_CLIENTS_TESTS: "ON", HIPSOLVER_FIND_PACKAGE_LAPACK_CONFIG: "OFF" }
            needs: { gfortran: build, gtest: link, hipsparse: link, lapack: link }
        packages: { "libhipsolver@soname:hipsolver@-tests": *with-data }
      - when: { component: hipsparse rocsparse }
        # The tests would download their matrices unless this folder exists. Those that need one fail.
        options: { CMAKE_MATRICES_DIR: "@top@/debian/source" }
        switches:
          test:
            about: *about
            options: { BUILD_CLIENTS_TESTS: "ON" }
            needs: { gfortran: build, gtest: link, openmp: link, python-yaml: build }
        files:
          # CMake compiles this converter by hand, with none of the build's flags.
          bin/@id@_mtx2csr: drop
      - when: { component: hipsparse }
        packages: { "libhipsparse@soname:hipsparse@-tests": *with-data }
      - when: { component: rocsparse }
        packages: { librocsparse1-tests: *with-data }
      - when: { component: hipsparse rocsparse, rocm: "7.2" }
        # The script that turns the tests' YAML into their data.
        files: { libexec/@id@: drop }
      - when: { component: rocblas }
        switches:
          test:
            about: *with-benchmarks
            options: *blas-clients
            needs: { blas: link, gfortran: build, gtest: link, openmp: link, rocm-smi-lib: link, libdrm: link }
        packages: { "librocblas@soname:rocblas@-tests": *programs, "librocblas@soname:rocblas@-bench": *benchmarks }
      - when: { component: rocsolver }
        switches:
          test:
            about: *with-benchmarks
            options: { BUILD_CLIENTS_TESTS: "ON", BUILD_CLIENTS_BENCHMARKS: "ON", ROCSOLVER_FIND_PACKAGE_LAPACK_CONFIG: "OFF" }
            needs: { gfortran: build, gtest: link, lapack: link }
        packages: { librocsolver0-tests: *with-data, librocsolver0-bench: *benchmarks }

  # One recipe builds both.
  - when: { distro: debian-13, prefixed: false, rocm: ..5.7 }
    cases:
      - when: { component: rocrand }
        switches: *switch
        packages:
          librocrand1-tests:
            summary: *tests
            switch: test
            needs: runtime
            file_lines: [usr/bin/test_rocrand* usr/bin/test_*_distribution usr/bin/rocRAND usr/libexec/rocm/librocrand1-tests]
      - when: { component: hiprand }
        switches: *switch
        packages:
          libhiprand1-tests:
            summary: *tests
            switch: test
            needs: runtime
            file_lines: [usr/bin/test_hiprand* usr/bin/hipRAND usr/libexec/rocm/libhiprand1-tests]
