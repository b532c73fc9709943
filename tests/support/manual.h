/* Keeping the manual true to the files that it quotes. Paths count from the project's root. */
#ifndef TESTS_MANUAL_H
#define TESTS_MANUAL_H

/* Asserts that `pattern` matches in the one file, and that the other has each text that its group captures. */
void assert_quoted(const char *from, const char *pattern, const char *in);

/* Asserts that the page quotes the example as it is, that the example compiles as the page says, and that alone and
 * under mpirun it prints what the page shows. */
void assert_example(const char *page, const char *example);

#endif
