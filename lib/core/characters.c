#include "core/characters.h"

#include <string.h>

bool starts_with_word(const char *string, const char *word)
{
    for (; *word; word++, string++)
        if (lower_case(*string) != lower_case(*word)) return false;
    return true;
}

bool same_word(const char *a, const char *b)
{
    return starts_with_word(a, b) && a[strlen(b)] == '\0';
}

bool ends_with(const char *string, const char *ending)
{
    size_t length = strlen(string), tail = strlen(ending);
    return length >= tail && same_word(string + length - tail, ending);
}

bool contains_word(const char *first, const char *end, const char *word)
{
    for (const char *at = first; at < end; at++)
        if (starts_with_word(at, word)) return true;
    return false;
}

int utf8_length(const unsigned char *at)
{
    if (at[0] < 0x80) return 1;
    if (at[0] < 0xC2 || at[0] > 0xF4) return 0;
    int length = 2 + (at[0] >= 0xE0) + (at[0] >= 0xF0);
    for (int i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    bool overlong = (at[0] == 0xE0 && at[1] < 0xA0) || (at[0] == 0xF0 && at[1] < 0x90);
    bool no_character = (at[0] == 0xED && at[1] > 0x9F) || (at[0] == 0xF4 && at[1] > 0x8F);
    return overlong || no_character ? 0 : length;
}

int utf8_cut_length(const char *text, int most)
{
    int length = (int)strnlen(text, (size_t)most);
    while (length > 0 && (text[length] & 0xC0) == 0x80) length--;
    return length;
}
