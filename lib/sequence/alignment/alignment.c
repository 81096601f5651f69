#include "sequence/alignment/alignment.h"

#include "core/memory.h"

const char *const alphabet_names[] = {"protein", "dna", NULL};
const char *const state_letters[] = {"ARNDCQEGHILKMFPSTWYV", "ACGT"};

uint32_t residue_states(alphabet letters, char residue)
{
    /* Each is a code, and then the states that it stands for. */
    static const char *const codes[][12] = {
        {"BDN", "ZEQ", "JIL"},
        {"RAG", "YCT", "SCG", "WAT", "KGT", "MAC", "BCGT", "DAGT", "HACT", "VACG"}};
    const char *states = state_letters[letters], *place = residue ? strchr(states, residue) : NULL;
    if (place) return 1U << (place - states);
    if (residue == '-' || residue == (letters == DNA ? 'N' : 'X'))
        return (1U << state_count(letters)) - 1;
    uint32_t mask = 0;
    for (const char *const *code = codes[letters]; *code; code++)
        for (const char *at = *code + 1; **code == residue && *at; at++)
            mask |= 1U << (strchr(states, *at) - states);
    return mask;
}

void tabulate_states(alphabet letters, uint8_t states[256])
{
    memset(states, NO_STATE, 256);
    for (uint8_t i = 0; state_letters[letters][i]; i++)
        states[(uint8_t)state_letters[letters][i]] = i;
}

phylonn_status alignment_require_size(phylonn_context *ctx, int64_t count, int64_t sites)
{
    if (count <= MAX_SEQUENCES && sites <= MAX_RESIDUES / MAX(count, 1)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "an alignment is limited to %d sequences, and %d residues in all",
                    MAX_SEQUENCES, MAX_RESIDUES);
}

phylonn_status alignment_create(phylonn_context *ctx, alphabet letters, int64_t count,
                                int64_t sites, phylonn_alignment **out)
{
    *out = NULL;
    RETURN_IF_FAILED(alignment_require_size(ctx, count, sites));
    phylonn_alignment *made = mem_zeroed(ctx, 1, sizeof *made);
    if (!made) return PHYLONN_ERR_MEMORY;
    *made = (phylonn_alignment){.letters = letters,
                                .count = count,
                                .sites = sites,
                                .residues = mem_zeroed(ctx, count, (size_t)sites + 1),
                                .names = mem_zeroed(ctx, count, sizeof *made->names)};
    if (made->residues && made->names)
        *out = made;
    else
        phylonn_alignment_free(made);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

void phylonn_alignment_free(phylonn_alignment *alignment)
{
    if (!alignment) return;
    mem_free(alignment->residues);
    mem_free(alignment->names);
    text_release(&alignment->name_text);
    mem_free(alignment);
}

int64_t phylonn_alignment_count(const phylonn_alignment *alignment)
{
    return alignment ? alignment->count : 0;
}

int64_t phylonn_alignment_sites(const phylonn_alignment *alignment)
{
    return alignment ? alignment->sites : 0;
}

const char *phylonn_alignment_alphabet(const phylonn_alignment *alignment)
{
    return alignment ? alphabet_names[alignment->letters] : NULL;
}

static bool has_sequence(const phylonn_alignment *alignment, int64_t index)
{
    return index >= 0 && index < phylonn_alignment_count(alignment);
}

const char *phylonn_alignment_name(const phylonn_alignment *alignment, int64_t index)
{
    return has_sequence(alignment, index) ? alignment->names[index] : NULL;
}

const char *phylonn_alignment_sequence(const phylonn_alignment *alignment, int64_t index)
{
    return has_sequence(alignment, index) ? alignment_row(alignment, index) : NULL;
}

phylonn_status phylonn_alignment_write(phylonn_context *ctx, const phylonn_alignment *alignment,
                                       phylonn_output *output)
{
    if (!ctx || !alignment || !output) return ctx_null_argument(ctx, __func__);
    for (int64_t i = 0; i < alignment->count; i++) {
        const char *parts[] = {">", alignment->names[i], "\n", alignment_row(alignment, i), "\n"};
        for (int64_t p = 0; p < COUNT_OF(parts); p++)
            RETURN_IF_FAILED(phylonn_output_write(ctx, output, parts[p], strlen(parts[p])));
    }
    return PHYLONN_OK;
}
