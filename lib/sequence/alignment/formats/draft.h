/* A draft holds sequences as a file spells them, until they are checked and become an alignment. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_DRAFT_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_DRAFT_H

#include "sequence/alignment/alignment.h"

enum { MAX_NAME_BYTES = 10000 };

typedef struct draft_row {
    text_buffer residues; /* in upper case */
    int64_t name;         /* offset in `names` */
    int64_t line;         /* where it begins */
} draft_row;

/* A letter, and where it was met. */
typedef struct draft_letter {
    int64_t row, site, line;
    char letter;
} draft_letter;

/* What a dot stands for, in the order of the option's choices. A match is the first sequence's
 * residue at that site. */
typedef enum dot_meaning { DOTS_UNKNOWN, DOTS_ARE_GAPS, DOTS_ARE_MATCHES } dot_meaning;

/* The characters that a file declares, in upper case; 0 for one that it does not. */
typedef struct declared_symbols {
    char gap, missing, match;
} declared_symbols;

/* The sequences read so far. A zeroed struct is empty. Lines count from 1, and are 0 where there is
 * no file. */
typedef struct alignment_draft {
    bool has_alphabet;
    alphabet letters;
    declared_symbols symbols;
    dot_meaning dots;     /* once known, it comes before `symbols` */
    bool expects_matches; /* that is what a dot usually means in such a file */
    draft_row *rows;
    int64_t count, residues;
    text_buffer names;
    draft_letter first_not_dna; /* its letter is 0 until one is met */
} alignment_draft;

void draft_release(alignment_draft *draft);

/* Sets the message "line N: <message>", and evaluates to PHYLONN_ERR_FORMAT. */
#define fail_at_line(ctx, line, ...)                                                               \
    (ctx_set_message(ctx, __VA_ARGS__), blame_line(ctx, line), PHYLONN_ERR_FORMAT)
void blame_line(phylonn_context *ctx, int64_t line);

/* Begins another sequence. Blanks around its name are dropped. */
phylonn_status draft_begin_row(phylonn_context *ctx, alignment_draft *draft, const char *name,
                               const char *end, int64_t line);

/* The place reached in a file that gives every sequence's name in each of its blocks. */
typedef struct block_order {
    int64_t count; /* of sequences; if it is 0, the return of the first name sets it */
    bool is_loose; /* letter case does not matter in a name, and an underscore is a space */
    int64_t names; /* taken so far */
    /* Where only blank lines part the blocks: the last line that belongs to a row, and the fewest
     * lines from one row to the next. */
    int64_t last_line, row_spacing;
} block_order;

/* Sets `*row` to the sequence of the next name in such a file. In the first block, each name begins
 * a sequence. */
phylonn_status draft_take_name(phylonn_context *ctx, alignment_draft *draft, block_order *order,
                               const char *name, const char *end, int64_t line, int64_t *row);

/* Adds residues to a sequence, passing over blanks and translating the declared symbols. */
phylonn_status draft_extend(phylonn_context *ctx, alignment_draft *draft, int64_t row,
                            const char *start, const char *end, int64_t line);

/* Does the same for a sequence that ends when it has `sites` residues. A short one is noticed only
 * when the next line overfills it, so the message gives both lengths. */
phylonn_status draft_extend_within(phylonn_context *ctx, alignment_draft *draft, int64_t row,
                                   const char *start, const char *end, int64_t line, int64_t sites);

/* Fails unless there are `count` sequences of `sites` residues, as the file declared. Either number
 * is 0 if it was not declared. */
phylonn_status draft_require_shape(phylonn_context *ctx, const alignment_draft *draft,
                                   int64_t count, int64_t sites);

/* Sets `pair` to two rows that have the same name, in order, or both to 0 if there are none. */
phylonn_status draft_find_namesakes(phylonn_context *ctx, const alignment_draft *draft,
                                    int64_t pair[2]);

/* These decide what the dots mean, if there are any, and whether the sequences are DNA or protein.
 * Both need sequences of equal lengths. */
phylonn_status draft_settle_dots(phylonn_context *ctx, alignment_draft *draft);
phylonn_status draft_settle_alphabet(phylonn_context *ctx, alignment_draft *draft);

/* Makes the alignment: checks the names and lengths, settles the alphabet, and respells the
 * residues. */
phylonn_status draft_finish(phylonn_context *ctx, alignment_draft *draft, phylonn_alignment **out);

static inline const char *draft_name(const alignment_draft *draft, int64_t row)
{
    return draft->names.data + draft->rows[row].name;
}

static inline const char *draft_residues(const alignment_draft *draft, int64_t row)
{
    return text_string(&draft->rows[row].residues);
}

static inline int64_t draft_length(const alignment_draft *draft, int64_t row)
{
    return draft->rows[row].residues.length;
}

static inline char upper_case(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
}

/* Returns whether `c` is a letter, or a mark for a gap, a match, a stop, a frameshift or an unknown
 * residue. */
static inline bool is_residue(char c)
{
    return is_letter(c) || c == '-' || c == '?' || c == '.' || c == '*' || c == '~' || c == '!';
}

/* Returns whether a residue, in upper case, is an amino acid but no code of DNA. */
static inline bool is_only_in_protein(char residue)
{
    static const bool letters[256] = {
        ['E'] = true, ['F'] = true, ['I'] = true, ['J'] = true, ['L'] = true,
        ['O'] = true, ['P'] = true, ['Q'] = true, ['Z'] = true};
    return letters[(unsigned char)residue];
}

#endif
