#include "sequence/infer/screen/words.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

/* Of a long sequence, only a sample of about this many words is used. */
enum { MOST_WORDS = 2048, REPEATED = INT32_MAX };

typedef struct word {
    uint64_t key; /* the same for DNA and its reverse complement; never 0 */
    /* Its last column from 1, negated if the key is that of the reverse complement. */
    int32_t place;
    int64_t end; /* residues of the sequence up to there */
} word;

typedef struct word_entry {
    uint64_t key;
    int32_t places[MOST_REFERENCES]; /* 0 if that reference lacks the word, or REPEATED */
} word_entry;

typedef struct word_index {
    const phylonn_alignment *alignment;
    uint8_t states[256];
    int length;         /* of a word */
    uint64_t last_key;  /* words with larger keys are not in the sample */
    int64_t least_hits; /* fewer shared words may be chance */
    word *words;        /* of one sequence */
    int64_t most_words;
    word_entry *entries; /* a hash table, with room for twice the references' words */
    uint64_t slot_mask;
} word_index;

/* Chooses from each part of the alignment the sequence with the most residues. Returns the most of
 * all. */
static int64_t choose_references(const word_index *index, word_comparison *out, int64_t *counts)
{
    const phylonn_alignment *alignment = index->alignment;
    int64_t most[MOST_REFERENCES] = {0}, most_of_all = 0;
    out->references = (int)MIN(alignment->count, MOST_REFERENCES);
    for (int64_t i = 0; i < alignment->count; i++) {
        const int64_t part = i * out->references / alignment->count;
        int64_t residues = 0;
        for (const char *at = alignment_row(alignment, i); *at; at++) {
            const uint8_t state = index->states[(uint8_t)*at];
            if (state == NO_STATE) continue;
            counts[state]++;
            residues++;
        }
        if (residues >= most[part]) out->reference_rows[part] = i;
        most[part] = MAX(most[part], residues);
        most_of_all = MAX(most_of_all, residues);
    }
    return most_of_all;
}

/* Words are long enough that one in MOST_WORDS is found in an unrelated sequence of the same
 * composition. DNA's have an odd length, so that none is its own reverse complement. */
static void choose_words(word_index *index, const int64_t *counts, int64_t residues)
{
    double total = 0, squares = 0;
    for (int state = 0; state < MAX_STATES; state++) {
        total += (double)counts[state];
        squares += (double)counts[state] * (double)counts[state];
    }
    const bool is_dna = index->alignment->letters == DNA;
    const double agreement = squares / (total * total);
    double chance = (double)residues;
    while (index->length < (is_dna ? 31 : 12) &&
           (chance * MOST_WORDS > 1 || (is_dna && index->length % 2 == 0))) {
        chance *= agreement;
        index->length++;
    }
    const int64_t step = parts_of(residues, MOST_WORDS);
    index->last_key = UINT64_MAX / (uint64_t)step;
    index->most_words = MIN(residues, 2 * (int64_t)MOST_WORDS);
    index->least_hits = 3 + lround(4 * chance * (double)residues / (double)step);
}

/* Fills `words` from a sequence, and returns their number. */
static int64_t list_words(const word_index *index, int64_t row)
{
    const bool is_dna = index->alignment->letters == DNA;
    const int bits = is_dna ? 2 : 5, length = index->length;
    const uint64_t mask = (UINT64_C(1) << (bits * length)) - 1;
    const char *residues = alignment_row(index->alignment, row);
    uint64_t forward = 0, backward = 0;
    int64_t count = 0, seen = 0, known = 0;
    for (int32_t site = 0; residues[site] && count < index->most_words; site++) {
        if (residues[site] == '-') continue;
        const uint64_t state = index->states[(uint8_t)residues[site]];
        seen++;
        known = state == NO_STATE ? 0 : known + 1;
        if (known == 0) continue;
        forward = (forward << bits | state) & mask;
        backward = is_dna ? backward >> 2 | (3 - state) << (2 * length - 2) : forward;
        const uint64_t key = (MIN(forward, backward) + 1) * UINT64_C(0x9E3779B97F4A7C15);
        if (known >= length && key <= index->last_key)
            index->words[count++] = (word){key, backward < forward ? -site - 1 : site + 1, seen};
    }
    return count;
}

/* Returns the word's entry, or the free one where it belongs. */
static word_entry *find_entry(const word_index *index, uint64_t key)
{
    uint64_t slot = (key >> 24) & index->slot_mask;
    while (index->entries[slot].key && index->entries[slot].key != key)
        slot = (slot + 1) & index->slot_mask;
    return &index->entries[slot];
}

static void add_reference(word_index *index, int reference, int64_t row)
{
    const int64_t count = list_words(index, row);
    for (const word *found = index->words; found < index->words + count; found++) {
        word_entry *entry = find_entry(index, found->key);
        entry->key = found->key;
        entry->places[reference] = entry->places[reference] ? REPEATED : found->place;
    }
}

/* The words that a sequence shares with one reference. */
typedef struct shared_words {
    int64_t hits[RELATIONS];
    int64_t run, longest_run; /* of hits with none in place among them */
    int64_t next_end;         /* words that overlap are one piece of evidence, so one counts */
} shared_words;

/* Even a good alignment displaces a few words, near gaps and in repeats, but not many in a row. */
static relation judge(const shared_words *shared, int64_t least)
{
    const int64_t *hits = shared->hits;
    if (hits[REVERSED] >= least && hits[REVERSED] > 2 * (hits[IN_PLACE] + hits[DISPLACED]))
        return REVERSED;
    if (hits[DISPLACED] >= least + hits[REVERSED] + hits[IN_PLACE] / 2) return DISPLACED;
    if (shared->longest_run >= 2 * least) return DISPLACED;
    return hits[IN_PLACE] >= least ? IN_PLACE : TOO_FEW_WORDS;
}

/* Returns whether most of the word's residues are also in the same columns of the reference. */
static bool fits_its_columns(const word_index *index, const word *found, const char *residues,
                             const char *reference)
{
    int same = 0;
    for (int32_t site = abs(found->place) - 1, left = index->length; left > 0; site--) {
        if (residues[site] == '-') continue;
        same += residues[site] == reference[site];
        left--;
    }
    return 2 * same > index->length;
}

/* A displaced word may be another copy of a repeat. That is likely if it faces a gap, or if it fits
 * well where it lies, and then it tells nothing about the alignment. */
static void count_hit(const word_index *index, const word *found, int32_t place,
                      const char *residues, const char *reference, shared_words *shared)
{
    if (found->end < shared->next_end || place == 0 || place == REPEATED) return;
    const bool is_same_strand = (place < 0) == (found->place < 0);
    const relation kind = place == found->place ? IN_PLACE : is_same_strand ? DISPLACED : REVERSED;
    const bool faces_gap = index->states[(uint8_t)reference[abs(found->place) - 1]] == NO_STATE;
    if (kind == DISPLACED && (faces_gap || fits_its_columns(index, found, residues, reference)))
        return;
    shared->next_end = found->end + index->length;
    shared->hits[kind]++;
    shared->run = kind == IN_PLACE ? 0 : shared->run + !faces_gap;
    shared->longest_run = MAX(shared->longest_run, shared->run);
}

/* Returns whether two sequences agree at more of their columns than any aligner could force. A
 * hairpin does, although it shares words with the other's reverse complement too. */
static bool agrees_in_place(const word_index *index, int64_t row, int64_t reference)
{
    const char *first = alignment_row(index->alignment, row);
    const char *second = alignment_row(index->alignment, reference);
    int64_t known = 0, same = 0;
    for (int64_t site = 0; first[site]; site++) {
        const uint8_t a = index->states[(uint8_t)first[site]],
                      b = index->states[(uint8_t)second[site]];
        known += a != NO_STATE && b != NO_STATE;
        same += a != NO_STATE && a == b;
    }
    return 4 * same > 3 * known;
}

static void compare_row(const word_index *index, int64_t row, word_comparison *out)
{
    shared_words shared[MOST_REFERENCES] = {0};
    const int64_t count = list_words(index, row);
    for (const word *found = index->words; found < index->words + count; found++) {
        const word_entry *entry = find_entry(index, found->key);
        for (int r = 0; entry->key && r < out->references; r++)
            count_hit(index, found, entry->places[r], alignment_row(index->alignment, row),
                      alignment_row(index->alignment, out->reference_rows[r]), &shared[r]);
    }
    for (int r = 0; r < out->references; r++) {
        const int64_t reference = out->reference_rows[r];
        if (row == reference) continue;
        const relation found = judge(&shared[r], index->least_hits);
        const bool is_palindrome = found == REVERSED && agrees_in_place(index, row, reference);
        out->relations[row][r] = (uint8_t)(is_palindrome ? IN_PLACE : found);
    }
}

static phylonn_status compare_rows(phylonn_context *ctx, word_index *index, word_comparison *out)
{
    int64_t slots = 1;
    while (slots < 2 * index->most_words * out->references) slots *= 2;
    index->slot_mask = (uint64_t)slots - 1;
    index->entries = mem_zeroed(ctx, slots, sizeof *index->entries);
    index->words = index->entries ? mem_alloc(ctx, index->most_words, sizeof(word)) : NULL;
    if (!index->words) return PHYLONN_ERR_MEMORY;
    for (int r = 0; r < out->references; r++) add_reference(index, r, out->reference_rows[r]);
    for (int64_t i = 0; i < index->alignment->count; i++) {
        compare_row(index, i, out);
        RETURN_IF_FAILED(ctx_poll(ctx));
    }
    return PHYLONN_OK;
}

phylonn_status compare_words(phylonn_context *ctx, const phylonn_alignment *alignment,
                             word_comparison *out)
{
    *out = (word_comparison){.relations = mem_zeroed(ctx, alignment->count, MOST_REFERENCES)};
    if (!out->relations) return PHYLONN_ERR_MEMORY;
    word_index index = {.alignment = alignment};
    tabulate_states(alignment->letters, index.states);
    int64_t counts[MAX_STATES] = {0};
    const int64_t residues = choose_references(&index, out, counts);
    if (residues == 0) return PHYLONN_OK;
    choose_words(&index, counts, residues);
    const phylonn_status status = compare_rows(ctx, &index, out);
    mem_free(index.entries);
    mem_free(index.words);
    return status;
}
