// The least that makes a code object. It needs no header.
extern "C" int hipLaunchKernel(...);

__attribute__((global)) void set(int *value) { *value = 1; }
