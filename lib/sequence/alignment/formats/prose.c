#include "sequence/alignment/formats/prose.h"

/* Programs wrap residues at this width or more. */
enum { SHORTEST_FULL_LINE = 40 };

static void look_at_word(const char *start, const char *end, text_look *look)
{
    for (const char *at = start; at < end; at++) {
        const bool is_capital = *at != lower_case(*at);
        look->has_capital |= is_capital;
        look->has_inner_capital |= is_capital && at > start;
        look->has_small_letter |= *at != upper_case(*at);
        look->has_only_residues &= is_residue(*at) || *at == '/'; /* a chain break in PIR */
        look->has_only_bases &= !is_letter(*at) || strchr("ACGTUN", upper_case(*at));
    }
    look->count += end - start;
}

text_look look_at_text(const char *start, const char *end)
{
    text_look look = {.is_in_blocks = true, .has_only_residues = true, .has_only_bases = true};
    for (int64_t previous = 0;;) {
        while (start < end && is_blank(*start)) start++;
        if (start >= end) break;
        const char *stop = MIN(word_end(start), end);
        if (!previous)
            look.first_word = stop - start;
        else if (previous != look.first_word || stop - start > previous)
            look.is_in_blocks = false;
        look_at_word(start, stop, &look);
        previous = stop - start;
        start = stop;
    }
    look.has_only_bases &= look.has_only_residues;
    return look;
}

bool differs_in_case(const text_look *own, const text_look *next)
{
    if (next->has_capital == next->has_small_letter) return false;
    return next->has_capital ? own->has_small_letter : own->has_capital;
}

text_kind judge_text(const text_look *own, const text_look *next)
{
    const bool is_long = own->count > LONGEST_TITLE_WORD;
    const bool is_full = own->count >= SHORTEST_FULL_LINE;
    const bool is_lone_mark = own->count == 1 && !own->has_capital && !own->has_small_letter;
    if (!own->has_only_residues || is_lone_mark) return TEXT_IS_PROSE;
    if (own->has_only_bases) return is_long ? TEXT_IS_RESIDUES : TEXT_IS_UNCLEAR;
    if (!own->is_in_blocks && own->first_word <= LONGEST_TITLE_WORD) return TEXT_IS_PROSE;
    if (differs_in_case(own, next) && !is_full) return TEXT_IS_PROSE;
    if (is_long && own->count == next->count) return TEXT_IS_RESIDUES;
    /* Of wrapped residues, only the last line is short. */
    if (own->count < next->count) return is_long ? TEXT_IS_UNCLEAR : TEXT_IS_PROSE;
    return is_full && !differs_in_case(own, next) ? TEXT_IS_RESIDUES : TEXT_IS_UNCLEAR;
}
