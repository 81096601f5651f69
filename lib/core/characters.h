/* Tests of characters and words, the same in every locale. */
#ifndef PHYLONN_CORE_CHARACTERS_H
#define PHYLONN_CORE_CHARACTERS_H

#include <stdbool.h>

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* These two ignore letter case. */
bool starts_with_word(const char *string, const char *word);
bool same_word(const char *a, const char *b);

bool ends_with(const char *string, const char *ending);

/* The length of the well-formed UTF-8 sequence at `at`, or 0. */
int utf8_length(const unsigned char *at);

#endif
