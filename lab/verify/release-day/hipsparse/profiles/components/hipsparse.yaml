# Turns the facts back to those of 5.7.1.
options:
  BUILD_CLIENTS_BENCHMARKS: null
  BUILD_FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
libraries:
  hipsparse: "0"
