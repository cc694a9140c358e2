#include <hip/hip_runtime.h>
#include <hipscale/hipscale.h>

__device__ float product(float value, float factor);

__global__ void scale(float *values, unsigned count, float factor) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) values[index] = product(values[index], factor);
}

int hipscale(float *values, unsigned count, float factor) {
  constexpr unsigned threads = 256;
  scale<<<count / threads + 1, threads>>>(values, count, factor);
  return hipGetLastError();
}
