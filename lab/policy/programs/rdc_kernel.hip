#include <hip/hip_runtime.h>

extern __device__ int twice(int value);

__global__ void kernel(int *out) { *out = twice(*out); }

int main(int count, char **) {
    if (count > 8) kernel<<<1, 1>>>(nullptr);
}
