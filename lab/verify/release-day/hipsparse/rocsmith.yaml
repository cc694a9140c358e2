# What `rocsmith verify` offers for the source of 6.4.
schema: 1
components:
  hipsparse:
    libraries:
      hipsparse: "1"
    options:
      BUILD_CLIENTS_BENCHMARKS: "OFF"
