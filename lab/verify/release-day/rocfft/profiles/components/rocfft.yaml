# Turns the facts back to those of 6.1.2.
options:
  BUILD_FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
  Python3_EXECUTABLE: null
targets_variable: ["AMDGPU_TARGETS"]
