/* Gives every check something to find. */
#include <stdio.h>
#include <string.h>

/* What libstdc++'s headers call; declared here so that a C compiler is enough. */
void assertion_failed(void) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");

int main(int count, char **words) {
    char copy[64];
#ifdef _GLIBCXX_ASSERTIONS
    if (count > 9)
        assertion_failed();
#endif
    strcpy(copy, words[count - 1]);
    return puts(copy);
}
