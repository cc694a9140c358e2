// Compiles a kernel while it runs, as MIOpen and rocFFT do. That needs no GPU.
#include <hip/hiprtc.h>

#include <iostream>
#include <string>

int main() {
  const char *source = "#include <rocprim/rocprim_version.hpp>\n__global__ void kernel() {}\n";
  const char *options[] = {"--offload-arch=gfx90a", "-I/usr/include"};
  hiprtcProgram program;
  hiprtcCreateProgram(&program, source, nullptr, 0, nullptr, nullptr);
  hiprtcResult result = hiprtcCompileProgram(program, 2, options);
  size_t size = 0;
  hiprtcGetProgramLogSize(program, &size);
  std::string log(size, ' ');
  hiprtcGetProgramLog(program, log.data());
  std::cout << log.c_str() << '\n';
  return result != HIPRTC_SUCCESS;
}
