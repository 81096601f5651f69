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

phylonn_status alignment_create(phylonn_context *ctx, alphabet letters, int64_t count,
                                int64_t sites, phylonn_alignment **out)
{
    *out = NULL;
    if (count > MAX_SEQUENCES || sites > MAX_RESIDUES / MAX(count, 1))
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "an alignment is limited to %d sequences, and %d residues in all",
                        MAX_SEQUENCES, MAX_RESIDUES);
    phylonn_alignment *made = mem_zeroed(ctx, 1, sizeof *made);
    if (!made) return PHYLONN_ERR_MEMORY;
    *made = (phylonn_alignment){.letters = letters,
                                .count = count,
                                .sites = sites,
                                .residues = mem_zeroed(ctx, count, (size_t)sites + 1),
                                .name_starts = mem_zeroed(ctx, count, sizeof(int64_t))};
    if (made->residues && made->name_starts)
        *out = made;
    else
        phylonn_alignment_free(made);
    return *out ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

void alignment_name(phylonn_context *ctx, phylonn_alignment *alignment, int64_t index,
                    const char *name)
{
    alignment->name_starts[index] = alignment->names.length;
    text_append(ctx, &alignment->names, name, (int64_t)strlen(name) + 1);
}

void phylonn_alignment_free(phylonn_alignment *alignment)
{
    if (!alignment) return;
    mem_free(alignment->residues);
    mem_free(alignment->name_starts);
    text_release(&alignment->names);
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
    return has_sequence(alignment, index) ? alignment->names.data + alignment->name_starts[index]
                                          : NULL;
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
        const char *parts[] = {">", phylonn_alignment_name(alignment, i), "\n",
                               alignment_row(alignment, i), "\n"};
        for (int64_t p = 0; p < COUNT_OF(parts); p++)
            RETURN_IF_FAILED(phylonn_output_write(ctx, output, parts[p], strlen(parts[p])));
    }
    return PHYLONN_OK;
}

const char **alignment_names(phylonn_context *ctx, const phylonn_alignment *alignment)
{
    const char **names = mem_alloc(ctx, alignment->count, sizeof *names);
    for (int64_t i = 0; names && i < alignment->count; i++)
        names[i] = phylonn_alignment_name(alignment, i);
    return names;
}

phylonn_status alignment_reorder(phylonn_context *ctx, const phylonn_alignment *alignment,
                                 const int32_t *order, phylonn_alignment **out)
{
    RETURN_IF_FAILED(
        alignment_create(ctx, alignment->letters, alignment->count, alignment->sites, out));
    for (int64_t i = 0; i < alignment->count; i++) {
        const int64_t from = order ? order[i] : i;
        memcpy(alignment_row(*out, i), alignment_row(alignment, from), (size_t)alignment->sites);
        alignment_name(ctx, *out, i, phylonn_alignment_name(alignment, from));
    }
    return text_status(ctx, &(*out)->names);
}
