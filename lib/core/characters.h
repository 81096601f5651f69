/* Tests of characters and words, the same in every locale. */
#ifndef PHYLONN_CORE_CHARACTERS_H
#define PHYLONN_CORE_CHARACTERS_H

#include <stdbool.h>
#include <string.h>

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

static inline bool is_letter(char c)
{
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

/* Returns whether the UTF-8 character at `at` is a control character. */
static inline bool is_control(const unsigned char *at)
{
    return at[0] < ' ' || at[0] == 0x7F || (at[0] == 0xC2 && (at[1] & 0xE0) == 0x80);
}

/* Returns the first character from `at` on that is not a space, a tab or a line break. */
static inline const char *skip_blanks(const char *at)
{
    while (is_blank(*at)) at++;
    return at;
}

/* Returns whether two texts, of which either may be NULL, are the same. */
static inline bool same_text(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) == 0 : first == second;
}

/* These three compare strings, and take capital and small letters as equal. */
bool starts_with_word(const char *string, const char *word);
bool same_word(const char *a, const char *b);
bool ends_with(const char *string, const char *ending);

/* Returns whether `word`, in capital or small letters, starts anywhere from `first` up to `end`. */
bool contains_word(const char *first, const char *end, const char *word);

/* Returns the number of bytes in the UTF-8 character at `at`, or 0 if it is not well formed. */
int utf8_length(const unsigned char *at);

/* Returns the length in bytes of the longest start of `text` that has at most `most` bytes and
 * does not end inside a UTF-8 character. */
int utf8_cut_length(const char *text, int most);

#endif
