// Indexes a std::array in a kernel, which libstdc++'s assertions check.
#include <array>
#include <hip/hip_runtime.h>

__global__ void store(std::array<int, 4> *values, int index) { (*values)[index] = index; }

int main(int argc, char **) {
  if (argc > 1)
    store<<<1, 1>>>(nullptr, argc);
}
