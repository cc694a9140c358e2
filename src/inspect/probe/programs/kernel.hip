// A kernel that each kind of host hardening would change, or fail to compile, if it reached it.
#include <hip/hip_runtime.h>

#include "host.c"

__global__ void shuffle(char *values, size_t place) {
    std::array<char, 64> copy;
    for (size_t i = 0; i < copy.size(); i++)
        copy[(i + place) % copy.size()] = values[i];
    values[threadIdx.x] = copy[place];
}
