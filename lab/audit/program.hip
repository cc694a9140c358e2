// Gives every check something to find, on the host, beside a kernel.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstring>
#include <vector>

__global__ void triple(int *values) { values[threadIdx.x] *= 3; }

int main(int count, char **words) {
    char copy[64];
    std::strcpy(copy, words[count - 1]);
    std::vector<int> lengths(std::strlen(copy));
    return std::printf("%s %d\n", copy, lengths[count]);
}
