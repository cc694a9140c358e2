// Gives each host protection something to protect, and each flag a kernel that it could change.
#include <hip/hip_runtime.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <vector>

__global__ void pick(const int *in, int *out, int index) {
    std::array<int, 8> values{};
    char scratch[64];
    for (int i = 0; i < 8; ++i) values[i] = in[i] * index;
    for (int i = 0; i < 64; ++i) scratch[i] = static_cast<char>(in[i] + i);
    out[threadIdx.x] = values[index] + scratch[in[0]];
}

extern "C" __attribute__((noinline)) int large_frame(const char *text) {
    char buffer[1 << 16];
    std::strcpy(buffer, text);
    return std::puts(buffer);
}

int main(int count, char **words) {
    std::vector<int> numbers(2);
    if (count > 8) pick<<<1, 1>>>(nullptr, nullptr, count);
    large_frame(words[0]);
    return numbers[static_cast<unsigned>(count)];
}
