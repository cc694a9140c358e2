/* Has a frame of many pages, which stack-clash protection must touch one by one. */
void fill(char *);

void large(void) {
    char pages[1 << 20];
    fill(pages);
}
