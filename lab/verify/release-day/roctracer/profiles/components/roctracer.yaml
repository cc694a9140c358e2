# Turns the facts back to those of 5.7.1.
options:
  FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
