#include <hip/hip_runtime.h>

__device__ float product(float value, float factor) { return value * factor; }
