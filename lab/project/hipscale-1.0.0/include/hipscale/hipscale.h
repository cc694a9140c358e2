#pragma once

/// Multiplies `count` values in GPU memory by `factor`. Returns a `hipError_t`.
extern "C" int hipscale(float *values, unsigned count, float factor);
