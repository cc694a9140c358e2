# Turns the facts back to those of 5.7.1.
options:
  BUILD_FILE_REORG_BACKWARD_COMPATIBILITY: "OFF"
  BUILD_HIPRAND: "OFF"
languages: ["cxx"]
targets_variable: ["AMDGPU_TARGETS"]
