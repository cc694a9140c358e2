/* Must not compile under -Werror=format-security. PRINT is printf or own_printf. */
#include <stdio.h>

int own_printf(const char *, ...) __attribute__((format(printf, 1, 2)));

int show(const char *text) { return PRINT(text); }
