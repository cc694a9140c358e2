#include <stdio.h>

// Something for the stack protector and fortify to guard.
int mock_text(const char *text, int size) {
    char buffer[64];
    snprintf(buffer, size, "%s", text);
    return puts(buffer);
}

#ifdef MOCK_KERNEL
#include <hip/hip_version.h>

struct dim3 {
    unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);

__attribute__((global)) void mock_kernel(int *number) { *number = HIP_VERSION_MAJOR; }
#endif

#ifdef MOCK_RUNTIME
// What clang calls for each kernel of a program.
extern "C" {
void __hipPopCallConfiguration() {}
void __hipRegisterFatBinary() {}
void __hipRegisterFunction() {}
void __hipUnregisterFatBinary() {}
void hipLaunchKernel() {}
}
#endif
