#include "analysis/tree_group.h"

#include "analysis/kinship.h"
#include "core/memory.h"
#include "diversification/methods/network/estimator.h"
#include "diversification/methods/statuses.h"
#include "math/numeric.h"

#include <math.h>

/* Past either bound a sample is thinned further, which bounds memory and time. */
enum { MOST_TREES = 2048, MOST_NODES = 4000000, ENOUGH_TREES = 128 };
enum { RANGE_CASES = 32 };

/* Whether trees are a sample is judged on the first of them, before any is thinned away. */
enum { JUDGED_TREES = 2 * ENOUGH_TREES };

/* Among other clades, fewer trees of one are likelier to be rival datings than a sample. */
enum { LEAST_TREES_IN_PART = 10 };

static void release_tree(sampled_tree *one)
{
    phylonn_tree_free(one->tree);
    mem_free(one->fault);
    mem_free(one->name);
}

void subject_free(subject *of)
{
    if (!of) return;
    for (int64_t i = 0; i < of->count; i++) release_tree(&of->trees[i]);
    mem_free(of->trees);
    mem_free(of->entry.file);
    chronogram_release(&of->entry.dated);
    text_release(&of->remarks);
    mem_free(of);
}

static void drop_item(subject_reader *source)
{
    if (source->has_item) reader_item_release(&source->item);
    source->has_item = false;
}

void subject_reader_close(subject_reader *source)
{
    drop_item(source);
    subject_free(source->apart);
    source->apart = NULL;
    text_release(&source->texts);
    tree_release(&source->scratch);
}

static phylonn_status peek(phylonn_context *ctx, subject_reader *source)
{
    if (source->has_item || source->ended) return PHYLONN_OK;
    RETURN_IF_FAILED(ctx_poll(ctx));
    text_truncate(&source->texts, 0);
    RETURN_IF_FAILED(
        reader_take(ctx, source->reader, &source->texts, &source->item, &source->ended));
    source->has_item = !source->ended;
    return PHYLONN_OK;
}

/* `*tree` is NULL, with the cause in the context, if the input is at fault. */
static phylonn_status parse_item(phylonn_context *ctx, subject_reader *source,
                                 const phylonn_tree **tree)
{
    phylonn_status status =
        reader_item_tree(ctx, &source->item, &source->texts, &source->scratch, tree);
    return is_input_fault(status) ? PHYLONN_OK : status;
}

static phylonn_status hold_item(phylonn_context *ctx, const subject_reader *source,
                                const phylonn_tree *tree, subject *of)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, of->trees, of->count + 1));
    sampled_tree *held = &of->trees[of->count++];
    *held = (sampled_tree){.position = source->item.position, .ordinal = of->trees_read};
    const char *name = reader_item_name(&source->item, &source->texts);
    if (name && !(held->name = mem_string(ctx, name))) return PHYLONN_ERR_MEMORY;
    if (tree) return tree_clone(ctx, tree, NULL, source->item.position, &held->tree);
    held->fault = mem_string(ctx, ctx->message);
    return held->fault ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

/* Keep the trees past the position `burnt` whose ordinal is a multiple of `stride`. */
static void keep_trees(subject *of, int64_t burnt, int64_t stride)
{
    int64_t kept = 0;
    for (int64_t i = 0; i < of->count; i++) {
        if (of->trees[i].position > burnt && of->trees[i].ordinal % stride == 0)
            of->trees[kept++] = of->trees[i];
        else
            release_tree(&of->trees[i]);
    }
    of->count = kept;
}

static bool is_same_file(const subject *of, const reader_item *item, int64_t last_position)
{
    const char *file = of->entry.file;
    return (file && item->file ? strcmp(file, item->file) == 0 : file == item->file) &&
           last_position > 0 && (item->position == 0 || item->position > last_position);
}

/* Set the finding of a subject of up to JUDGED_TREES trees, which have the same tips. */
static phylonn_status judge(phylonn_context *ctx, const subject_reader *source, subject *of)
{
    const phylonn_tree *trees[JUDGED_TREES];
    int64_t count = 0;
    for (int64_t i = 0; i < of->count; i++)
        if (of->trees[i].tree) trees[count++] = of->trees[i].tree;
    if (of->is_part && count < LEAST_TREES_IN_PART) {
        if (source->has_other_tips) of->finding = FOUND_OTHER_TIPS;
        return PHYLONN_OK;
    }
    if (count < 2 || 2 * count < of->count) return PHYLONN_OK;
    bool is_sample;
    RETURN_IF_FAILED(are_of_one_clade(ctx, trees, count, &is_sample));
    of->finding = is_sample ? FOUND_SAMPLE : FOUND_OTHER_SHAPES;
    return PHYLONN_OK;
}

static bool needs_thinning(const subject *of)
{
    const phylonn_tree *last = of->trees[of->count - 1].tree;
    return last && of->count >= 2 * (int64_t)ENOUGH_TREES &&
           (of->count > MOST_TREES || of->count * last->node_count > MOST_NODES);
}

/* Read on to the end of the file, or under POOL_SAMPLES until the tips change or the trees prove to
 * be no sample. If the file itself is damaged, the last tree has the position 0 and says why. */
static phylonn_status read_sample(phylonn_context *ctx, subject_reader *source, subject *of)
{
    const bool decides = source->rule == POOL_SAMPLES;
    uint64_t tips = 0; /* the hash of their names, once a tree has been read */
    of->start = source->position;
    of->is_part = of->start > 0;
    source->has_other_tips &= of->is_part;
    for (int64_t stride = 1;; of->trees_read++) {
        RETURN_IF_FAILED(peek(ctx, source));
        if (of->trees_read &&
            !(source->has_item && is_same_file(of, &source->item, source->position)))
            break;
        const bool is_held = source->item.position == 0 || of->trees_read % stride == 0;
        const phylonn_tree *tree = NULL;
        if (is_held || decides) RETURN_IF_FAILED(parse_item(ctx, source, &tree));
        const uint64_t own_tips = decides && tree ? tip_names_hash(tree) : tips;
        const bool tips_change = tips && own_tips != tips;
        const bool is_rejected =
            decides && of->trees_read == JUDGED_TREES && of->finding != FOUND_SAMPLE;
        if (tips_change || is_rejected) {
            source->has_other_tips |= tips_change;
            of->is_part = true;
            return PHYLONN_OK;
        }
        tips = own_tips;
        of->end = source->position = source->item.position;
        if (is_held) RETURN_IF_FAILED(hold_item(ctx, source, tree, of));
        drop_item(source);
        if (source->rule == POOL_NEVER) return PHYLONN_OK;
        if (decides && of->trees_read + 1 == JUDGED_TREES) RETURN_IF_FAILED(judge(ctx, source, of));
        if ((!decides || of->finding == FOUND_SAMPLE) && needs_thinning(of))
            keep_trees(of, 0, stride *= 2);
    }
    /* Thinning may have passed over the file's last trees. The reader has counted them, unless its
     * trees are in memory and from several files. */
    if (!of->entry.file || reader_file_count(source->reader))
        of->end = reader_trees_in_last_file(source->reader);
    source->position = 0;
    return PHYLONN_OK;
}

/* Let this tree stand for the subject. */
static phylonn_status present(phylonn_context *ctx, const subject_reader *source,
                              const sampled_tree *held, subject *of)
{
    stream_entry *entry = &of->entry;
    entry->tree = held->tree;
    entry->name = held->name;
    if (held->tree) entry->position = held->tree->position;
    RETURN_IF_FAILED(held->tree ? chronogram_fill(ctx, held->tree, of->required, &entry->dated)
                                : chronogram_refuse(ctx, held->fault, &entry->dated));
    RETURN_IF_FAILED(clade_prepare(ctx, source->species, entry, &of->remarks, &of->one));
    if (of->one.tree) note_hazards(ctx, &entry->dated, &of->remarks);
    return text_status(ctx, &of->remarks);
}

static phylonn_status refuse_strangers(phylonn_context *ctx, subject *of, bool *is_refused)
{
    uint64_t names = tip_names_hash(of->trees[0].tree);
    int64_t other = 1;
    while (other < of->count && tip_names_hash(of->trees[other].tree) == names) other++;
    *is_refused = other < of->count;
    if (!*is_refused) return PHYLONN_OK;
    text_truncate(&of->remarks, 0);
    text_printf(ctx, &of->remarks,
                "trees %lld and %lld have different tips, so they are no sample of one clade; "
                "turn pooling off, as with --no-pool",
                (long long)of->trees[0].tree->position, (long long)of->trees[other].tree->position);
    return text_status(ctx, &of->remarks);
}

/* A few unusable trees, such as the last of a running chain, are left out. */
static phylonn_status sift(phylonn_context *ctx, const subject_reader *source, subject *of,
                           bool *is_refused)
{
    for (int64_t i = 0; i < of->count; i++) {
        sampled_tree *held = &of->trees[i];
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(present(ctx, source, held, of));
        held->species = of->one.species;
        held->crown_age = of->entry.dated.crown_age;
        if (of->one.tree) continue;
        held->position = 0;
        *is_refused = ++of->unusable > MAX(of->count / 10, of->count > 2);
        if (*is_refused) return PHYLONN_OK;
    }
    keep_trees(of, 0, 1);
    return refuse_strangers(ctx, of, is_refused);
}

static phylonn_status put_median_first(phylonn_context *ctx, subject *of)
{
    double *ages = mem_alloc(ctx, 2 * of->count, sizeof *ages);
    if (!ages) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < of->count; i++) ages[i] = of->trees[i].crown_age;
    sort_descending(ages, ages + of->count, of->count);
    of->crown_ages = (interval){descending_quantile(ages, of->count, 0.025),
                                descending_quantile(ages, of->count, 0.975)};
    sampled_tree *median = of->trees, first = of->trees[0];
    while (median->crown_age != ages[of->count / 2]) median++;
    of->trees[0] = *median;
    *median = first;
    mem_free(ages);
    return PHYLONN_OK;
}

/* A sample has a name only if all its trees have the same. */
static const char *shared_name(const subject *of)
{
    const char *name = of->trees[0].name;
    for (int64_t i = 1; name && i < of->count; i++)
        if (!of->trees[i].name || strcmp(of->trees[i].name, name) != 0) return NULL;
    return name;
}

static phylonn_status settle_sample(phylonn_context *ctx, const subject_reader *source, subject *of)
{
    if (!reader_selection(source->reader)->has_burnin)
        of->burnt = (int64_t)(USUAL_BURNIN * (double)(of->end - of->start));
    bool is_refused = of->trees[of->count - 1].position <= of->start + of->burnt;
    if (is_refused) {
        RETURN_IF_FAILED(present(ctx, source, &of->trees[0], of));
        text_truncate(&of->remarks, 0);
        text_printf(ctx, &of->remarks,
                    "thinning leaves none of the %lld trees but burn-in; thin less",
                    (long long)(of->end - of->start));
    } else {
        keep_trees(of, of->start + of->burnt, 1);
        RETURN_IF_FAILED(sift(ctx, source, of, &is_refused));
    }
    if (!is_refused) {
        RETURN_IF_FAILED(put_median_first(ctx, of));
        RETURN_IF_FAILED(present(ctx, source, &of->trees[0], of));
        text_begin_remark(ctx, &of->remarks);
        text_printf(ctx, &of->remarks,
                    "pooled over %lld trees, with crown ages of %.4g to %.4g (95%%)",
                    (long long)of->count, of->crown_ages.lower, of->crown_ages.upper);
        if (of->is_part)
            text_printf(ctx, &of->remarks, "; the sample is trees %lld to %lld",
                        (long long)of->start + 1, (long long)of->end);
        if (of->burnt)
            text_printf(ctx, &of->remarks, "; the first %lld were taken as burn-in",
                        (long long)of->burnt);
        if (of->unusable)
            text_printf(ctx, &of->remarks, "; %lld unusable left out", (long long)of->unusable);
    } else {
        of->one = (clade_data){NULL, &of->entry.dated, PHYLONN_MISSING_INTEGER};
    }
    of->entry.position = 0;
    of->entry.name = shared_name(of);
    return text_status(ctx, &of->remarks);
}

static phylonn_status settle_cases(phylonn_context *ctx, const phylonn_estimate_options *options,
                                   subject *of)
{
    of->cases = of->one.tree ? of->count : 1;
    int64_t least = MAX(options->species, of->entry.dated.living);
    if (!of->one.tree || options->species_most <= least) return PHYLONN_OK;
    of->species_least = least;
    of->species_most = options->species_most;
    of->one.species = (least + of->species_most) / 2;
    of->cases *= parts_of(MIN(of->species_most - least + 1, (int64_t)RANGE_CASES), of->count);
    text_begin_remark(ctx, &of->remarks);
    text_printf(ctx, &of->remarks, "any count from %lld to %lld species is taken as equally likely",
                (long long)least, (long long)of->species_most);
    return text_status(ctx, &of->remarks);
}

/* Thinning may leave only the chain's start, which must not pass for a single tree. */
static bool is_lone_start(const subject_reader *source, const subject *of)
{
    const phylonn_tree *first = of->trees[0].tree;
    return of->count == 1 && !of->is_part && of->end > 1 &&
           !reader_selection(source->reader)->has_burnin && first && first->position == 1 &&
           (source->rule == POOL_ALWAYS || has_species_names(first));
}

static phylonn_status settle(phylonn_context *ctx, const subject_reader *source, subject *of)
{
    const phylonn_estimator *network = source->options->network;
    const sampled_tree *last = &of->trees[of->count - 1];
    of->required = (tree_requirements){.tolerance = source->options->tolerance,
                                       .min_tips = MIN_TIPS_FOR_RATES,
                                       .allows_early_tips =
                                           network && network->head.prior.tree == TREE_COMPLETE};
    of->entry.position = last->position;
    if (last->position > 0 && (of->count > 1 || is_lone_start(source, of))) {
        RETURN_IF_FAILED(settle_sample(ctx, source, of));
    } else {
        RETURN_IF_FAILED(present(ctx, source, last, of));
        of->trees[0].species = of->one.species;
    }
    return settle_cases(ctx, source->options, of);
}

static phylonn_status create_subject(phylonn_context *ctx, const char *file, subject **out)
{
    subject *of = *out = mem_zeroed(ctx, 1, sizeof *of);
    if (of && file) of->entry.file = mem_string(ctx, file);
    return of && (!file || of->entry.file) ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

/* Make a subject of the next of the trees that were set apart. */
static phylonn_status take_apart(phylonn_context *ctx, subject_reader *source, subject **out)
{
    subject *all = source->apart;
    RETURN_IF_FAILED(create_subject(ctx, all->entry.file, out));
    subject *of = *out;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, of->trees, 1));
    of->trees[of->count++] = all->trees[source->next_apart];
    of->finding = all->finding;
    all->trees[source->next_apart++] = (sampled_tree){0};
    if (source->next_apart < all->count) return PHYLONN_OK;
    subject_free(all);
    source->apart = NULL;
    source->next_apart = 0;
    return PHYLONN_OK;
}

/* `*out` stays NULL at the end. The caller frees it whatever this returns. */
static phylonn_status take_trees(phylonn_context *ctx, subject_reader *source, subject **out)
{
    if (source->apart) return take_apart(ctx, source, out);
    RETURN_IF_FAILED(peek(ctx, source));
    if (source->ended) return PHYLONN_OK;
    RETURN_IF_FAILED(create_subject(ctx, source->item.file, out));
    subject *of = *out;
    RETURN_IF_FAILED(read_sample(ctx, source, of));
    if (source->rule != POOL_SAMPLES) return PHYLONN_OK;
    if (of->trees_read < JUDGED_TREES) RETURN_IF_FAILED(judge(ctx, source, of));
    if (of->finding == FOUND_SAMPLE || of->count == 1) return PHYLONN_OK;
    source->apart = of;
    return take_apart(ctx, source, out);
}

phylonn_status subject_next(phylonn_context *ctx, subject_reader *source, subject **out)
{
    *out = NULL;
    if (source->rule != POOL_NEVER && reader_selection(source->reader)->part.count > 1)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a shard would cut a pooled sample; give each job its own files");
    reader_set_tolerance(source->reader, source->options->tolerance);
    subject *of = NULL;
    phylonn_status status = take_trees(ctx, source, &of);
    if (status == PHYLONN_OK && of) status = settle(ctx, source, of);
    if (status == PHYLONN_OK)
        *out = of;
    else
        subject_free(of);
    return status;
}

phylonn_status subject_case(phylonn_context *ctx, const subject *of, int64_t index,
                            chronogram *dated, clade_data *one)
{
    *one = of->one;
    if (!of->one.tree) return PHYLONN_OK;
    const sampled_tree *held = &of->trees[index % of->count];
    one->species = held->species;
    if (of->species_most) {
        /* In a sample, the count must not follow the order of the chain. */
        double place =
            of->count == 1 ? ((double)index + 0.5) / (double)of->cases : golden_fraction(index);
        one->species = of->species_least +
                       (int64_t)(place * (double)(of->species_most - of->species_least + 1));
    }
    if (held == of->trees) return PHYLONN_OK;
    *one = (clade_data){held->tree, dated, one->species};
    RETURN_IF_FAILED(chronogram_fill(ctx, held->tree, of->required, dated));
    one->species = MAX(one->species, dated->living); /* the trees may differ in joined tips */
    return PHYLONN_OK;
}
