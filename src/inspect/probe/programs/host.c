/* Gives each check of the audit something to find. It is compiled as C and as C++. */
#include <stdio.h>
#include <string.h>
#ifdef __cplusplus
#include <array>
#endif

#if _FORTIFY_SOURCE > __USE_FORTIFY_LEVEL && !defined __HIP_DEVICE_COMPILE__
#error glibc does not give the fortify level that was asked for
#endif

int main(int count, char **words) {
    char copy[64];
    strcpy(copy, words[count - 1]);
#ifdef __cplusplus
    static const std::array<char, 2> marks = {{'a', 'b'}};
    copy[0] = marks[(size_t)count];
#endif
    return puts(copy);
}
