int from_c(const int *values, int index) { return values[index]; }
