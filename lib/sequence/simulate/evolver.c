#include "sequence/simulate/evolver.h"

#include "core/memory.h"
#include "core/option_structs.h"
#include "sequence/alignment/patterns.h"
#include "sequence/simulate/parts.h"
#include "tree/tip_names.h"

#include <stdlib.h>

enum { LG, WAG, JTT, SELECTION, PAIRS, JC, HKY, GTR };
enum { ATTEMPTS_PER_TREE = 20, MOST_ATTEMPTS = 2000, MOST_LENGTH = 1000 };

struct evolver {
    phylonn_evolve_options options;
    random_purpose purpose;
    int model;
    jump_chain chain; /* unless each alignment has its own */
    leaf_tree tree;   /* if one was given */
    ziggurat waits;
};

void evolver_close(evolver *source)
{
    if (!source) return;
    mem_free(source->chain.jumps);
    leaf_tree_release(&source->tree);
    mem_free(source);
}

alphabet evolver_alphabet(const evolver *source)
{
    return source->model >= JC ? DNA : PROTEIN;
}

/* Checks the sizes, whose ranges depend on one another. */
static phylonn_status check_ranges(phylonn_context *ctx, const phylonn_evolve_options *o)
{
    const double taxa = (double)o->taxa, sites = (double)o->sites;
    RETURN_IF_FAILED(options_require_between(ctx, "taxa", taxa, 3, MAX_SEQUENCES));
    if (o->taxa_most)
        RETURN_IF_FAILED(options_require_between(ctx, "the largest number of taxa",
                                                 (double)o->taxa_most, taxa, MAX_SEQUENCES));
    RETURN_IF_FAILED(options_require_between(ctx, "sites", sites, 1, 1e8));
    if (!o->sites_most) return PHYLONN_OK;
    return options_require_between(ctx, "the largest number of sites", (double)o->sites_most, sites,
                                   1e8);
}

static phylonn_status check_names(phylonn_context *ctx, const phylonn_tree *tree)
{
    const char **names = mem_alloc(ctx, tree->tips, sizeof *names);
    if (!names) return PHYLONN_ERR_MEMORY;
    list_tip_names(tree, names);
    qsort((void *)names, (size_t)tree->tips, sizeof *names, compare_tip_names);
    phylonn_status status = PHYLONN_OK;
    for (int64_t i = 1; status == PHYLONN_OK && i < tree->tips; i++) {
        if (!*names[i]) continue;
        if (!*names[i - 1])
            status = ctx_fail(ctx, PHYLONN_ERR_FORMAT, "name all of the tree's tips, or none");
        else if (compare_tip_names((void *)&names[i - 1], (void *)&names[i]) == 0)
            status = ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree has two tips called '%.200s'",
                              names[i]);
    }
    mem_free(names);
    return status;
}

static phylonn_status take_tree(phylonn_context *ctx, evolver *source)
{
    leaf_tree *tree = &source->tree;
    RETURN_IF_FAILED(check_names(ctx, source->options.tree));
    RETURN_IF_FAILED(leaf_tree_import(ctx, source->options.tree, NULL, 0, tree));
    bool is_sound = tree->leaves > 1;
    for (int32_t i = 0; i + 1 < tree->count; i++) {
        tree->nodes[i].length *= source->options.rate;
        is_sound &= tree->nodes[i].length >= 0 && tree->nodes[i].length <= MOST_LENGTH;
    }
    if (is_sound) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "the tree needs two tips or more, and a length on every branch; each length "
                    "times the rate must be from 0 to %d substitutions per site",
                    MOST_LENGTH);
}

phylonn_status evolver_open(phylonn_context *ctx, const phylonn_evolve_options *given,
                            random_purpose purpose, evolver **out)
{
    static const char *const names[] = {"lg", "wag", "jtt", "selection", "pairs",
                                        "jc", "hky", "gtr", NULL};
    static const double *const proteins[] = {lg_constants, wag_constants, jtt_constants};
    evolver *source = *out = mem_zeroed(ctx, 1, sizeof *source);
    if (!source) return PHYLONN_ERR_MEMORY;
    source->purpose = purpose;
    const phylonn_evolve_options *o = &source->options;
    RETURN_IF_FAILED(evolve_options_import(ctx, given, &source->options));
    RETURN_IF_FAILED(options_choose(ctx, "model", o->model, names, &source->model));
    RETURN_IF_FAILED(check_ranges(ctx, o));
    if (!o->matrix != (source->model != PAIRS))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the model pairs needs the option matrix, and no other model takes it");
    if (o->alpha != 0 && (source->model == PAIRS || source->model == SELECTION))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the model %s has no gamma rates, so the option alpha does not apply",
                        names[source->model]);
    if (o->tree ? o->jitter != 0 : o->rate != 1)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the option rate applies only to a tree that you give, and the option "
                        "jitter only to trees that are simulated");
    ziggurat_init(&source->waits);
    if (o->tree) RETURN_IF_FAILED(take_tree(ctx, source));
    if (o->matrix)
        return chain_read(ctx, o->matrix, (int64_t)MAX_STATES * MAX_STATES, &source->chain);
    if (source->model > JTT) return PHYLONN_OK;
    return chain_from_constants(ctx, proteins[source->model], MAX_STATES, &source->chain);
}

static phylonn_status draw_dna_chain(phylonn_context *ctx, random_stream *random, int model,
                                     jump_chain *chain)
{
    double constants[DNA_CONSTANTS]; /* AC, AG, CG, AT, CT, GT; then the frequencies */
    const double kappa = 4 * exp(0.6 * random_normal(random));
    for (int i = 0; i < DNA_CONSTANTS; i++) {
        const bool is_frequency = i >= 6, is_transition = i == 1 || i == 4;
        constants[i] = 1;
        if (model != JC && is_frequency) constants[i] = random_gamma_variate(random, 15);
        if (model != JC && is_transition) constants[i] = kappa;
        if (model == GTR && !is_frequency) constants[i] *= exp(0.5 * random_normal(random));
    }
    return chain_from_constants(ctx, constants, 4, chain);
}

static phylonn_status run_chain(phylonn_context *ctx, const evolver *source,
                                const jump_chain *chain, random_stream *random,
                                const leaf_tree *tree, int32_t *states,
                                phylonn_alignment *alignment)
{
    const char *letters = state_letters[alignment->letters];
    const bool has_pairs = source->model == PAIRS;
    const double alpha =
        source->options.alpha != 0 ? source->options.alpha : draw_prior_shape(random);
    for (int64_t site = 0; site < alignment->sites; site += 1 + has_pairs) {
        if (site % 256 == 0) RETURN_IF_FAILED(ctx_poll(ctx));
        double rate = has_pairs      ? 2
                      : isinf(alpha) ? 1
                                     : random_gamma_variate(random, alpha) / alpha;
        chain_evolve(random, &source->waits, chain, tree, rate, states);
        for (int32_t leaf = 0; leaf < tree->leaves; leaf++) {
            char *at = alignment_row(alignment, leaf) + site;
            at[0] = letters[has_pairs ? states[leaf] / MAX_STATES : states[leaf]];
            if (has_pairs && site + 1 < alignment->sites)
                at[1] = letters[states[leaf] % MAX_STATES];
        }
    }
    return PHYLONN_OK;
}

static phylonn_status fill_residues(phylonn_context *ctx, const evolver *source,
                                    random_stream *random, const leaf_tree *tree, double gaps,
                                    phylonn_alignment *alignment)
{
    jump_chain own = {0};
    int32_t *states = mem_zeroed(ctx, tree->count, sizeof *states);
    phylonn_status status = states ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK && source->model >= JC)
        status = draw_dna_chain(ctx, random, source->model, &own);
    if (status == PHYLONN_OK)
        status = source->model == SELECTION
                     ? evolve_under_selection(ctx, random, &source->waits, tree, states, alignment)
                     : run_chain(ctx, source, own.jumps ? &own : &source->chain, random, tree,
                                 states, alignment);
    if (status == PHYLONN_OK && gaps > 0) status = add_gaps(ctx, random, tree, gaps, alignment);
    mem_free(own.jumps);
    mem_free(states);
    return status;
}

static bool has_empty_sequence(const phylonn_alignment *alignment)
{
    for (int64_t i = 0; i < alignment->count; i++)
        if ((int64_t)strspn(alignment_row(alignment, i), "-") == alignment->sites) return true;
    return false;
}

static int64_t draw_count(random_stream *random, int64_t least, int64_t most)
{
    double ratio = (double)(MAX(most, least) + 1) / (double)least;
    return (int64_t)((double)least * pow(ratio, random_uniform(random)));
}

/* Draws an amount, such as of gaps. In a varied set, only some alignments have any, and each its
 * own amount. */
static double draw_amount(random_stream *random, const evolver *source, double most, double share)
{
    double level = random_uniform(random) / share;
    if (!source->options.varied) return most;
    return level < 1 ? most * level : 0;
}

/* Names the sequences after the tips of the given tree, or else T1, T2 and so on. */
static phylonn_status name_sequences(phylonn_context *ctx, const phylonn_tree *given,
                                     phylonn_alignment *alignment)
{
    text_buffer *text = &alignment->name_text;
    for (int64_t i = 0, node = 0; i < alignment->count; i++, node++) {
        while (given && given->nodes[node].children) node++;
        const char *label = phylonn_tree_label(given, node);
        text_add(ctx, text, label);
        if (!*label) text_printf(ctx, text, "T%lld", (long long)i + 1);
        text_append(ctx, text, "", 1);
    }
    RETURN_IF_FAILED(text_status(ctx, text));
    char *at = text->data;
    for (int64_t i = 0; i < alignment->count; i++, at++)
        for (alignment->names[i] = at; *at; at++)
            if ((unsigned char)*at <= ' ') *at = '_'; /* In FASTA a blank ends the name. */
    return PHYLONN_OK;
}

static phylonn_status draw_until_good(phylonn_context *ctx, const evolver *source,
                                      random_stream *random, leaf_tree *tree,
                                      phylonn_alignment *alignment)
{
    const phylonn_evolve_options *o = &source->options;
    const double gaps = draw_amount(random, source, o->gaps, 0.3),
                 jitter = draw_amount(random, source, o->jitter, 0.3);
    const double shrinking = o->varied ? pow(100, -draw_amount(random, source, 1, 0.12)) : 1,
                 missing = o->missing > 0 ? draw_amount(random, source, o->missing, 0.3) : 0;
    if (o->tree) RETURN_IF_FAILED(leaf_tree_copy(ctx, &source->tree, tree));
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (!o->tree && attempt % ATTEMPTS_PER_TREE == 0) {
            RETURN_IF_FAILED(draw_prior_tree(ctx, random, alignment->count, jitter, tree));
            for (int32_t i = 0; i < tree->count; i++) tree->nodes[i].length *= shrinking;
        }
        RETURN_IF_FAILED(fill_residues(ctx, source, random, tree, gaps, alignment));
        if (missing > 0) remove_parts(random, missing, alignment);
        int64_t repeats = 0;
        if (!o->duplicates && !o->tree)
            RETURN_IF_FAILED(count_repeated_sequences(ctx, alignment, &repeats));
        if (!repeats && !has_empty_sequence(alignment))
            return name_sequences(ctx, o->tree, alignment);
        if (attempt >= ATTEMPTS_PER_TREE &&
            attempt * alignment->count * alignment->sites > MAX_RESIDUES / 4)
            break;
    }
    return ctx_fail(
        ctx, PHYLONN_ERR_LIMIT,
        "in every attempt two sequences were the same, or one was all gaps; simulate more sites or "
        "fewer gaps, or allow identical sequences with the option duplicates");
}

phylonn_status evolver_draw(phylonn_context *ctx, const evolver *source, int64_t index,
                            leaf_tree *tree, phylonn_alignment **out)
{
    const phylonn_evolve_options *o = &source->options;
    random_stream random = random_open(o->seed, source->purpose, (uint64_t)index);
    const int64_t taxa = o->tree ? source->tree.leaves : draw_count(&random, o->taxa, o->taxa_most);
    RETURN_IF_FAILED(alignment_create(ctx, evolver_alphabet(source), taxa,
                                      draw_count(&random, o->sites, o->sites_most), out));
    return draw_until_good(ctx, source, &random, tree, *out);
}
