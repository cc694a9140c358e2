# How a dependency's code reaches its users, where its profile cannot tell.
linkage:
  device-libs: bitcode
  tensile: generated-kernels
  eigen: headers
  msgpack-cxx: headers
  nlohmann-json: headers
  pybind11: headers
  simde: headers
