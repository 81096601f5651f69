#include "sequence/infer/compact/topology.h"

#include "core/memory.h"

#include <stdlib.h>

#define MOST_LOGIT 14.0 /* so that no tree is impossible */

/* Where supports nearly tie, the best tree is the likelier: a unit of log-likelihood is worth this
 * much support. A split that the guide never fitted is taken to lose the most. */
#define WORTH_OF_FIT 0.04
#define MOST_MISFIT 2.0F

/* Past the crowds that training has, ever more pairs are joined; that bounds a sample's cost. */
static double chance_of_yes(const walk *w, const float *logits)
{
    const double crowding = MAX(0, w->end - w->first - MOST_OPEN_CLADES),
                 logit = logits[1] - logits[0] + crowding / 2;
    return walk_is_forced(w) ? 1 : logistic(fmin(fmax(logit, -MOST_LOGIT), MOST_LOGIT));
}

static phylonn_status ask(phylonn_context *ctx, compact_reading *reading, walk *const *walks,
                          int64_t count, const float **logits)
{
    RETURN_IF_FAILED(ctx_poll(ctx));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, reading->features, count * QUESTION_FEATURES));
    for (int64_t i = 0; i < count; i++)
        question_features(walks[i], reading->features + i * QUESTION_FEATURES);
    const compact_layout *layout = reading->net->layout;
    return compact_run(ctx, reading, &layout->answers, count, logits);
}

/* A clade that some walk was offered, as one way to part it. */
typedef struct offer {
    uint64_t key, part;
    int32_t size;
    float chance, misfit;
    double worth; /* the most support at and below it */
} offer;

typedef struct offer_list {
    offer *offers;
    int64_t count;
} offer_list;

static phylonn_status note_offer(phylonn_context *ctx, const walk *w, double chance,
                                 offer_list *list)
{
    const open_clade *a = &w->clades[w->asked], *b = &w->clades[w->partner];
    RETURN_IF_FAILED(MEM_RESERVE(ctx, list->offers, list->count + 1));
    const guide_node *owner;
    const edge_belief *fitted = guide_belief_in(w->guide, (origin){a->key ^ b->key, w->at}, &owner);
    list->offers[list->count++] =
        (offer){.key = a->key ^ b->key,
                .part = MIN(a->key, b->key),
                .size = a->size + b->size,
                .chance = (float)chance,
                .misfit = fitted ? fminf(-fitted->likelihood, MOST_MISFIT) : MOST_MISFIT};
    return PHYLONN_OK;
}

/* Runs `count` walks in step, each with its own random stream. Unless `list` is NULL, it gets every
 * clade that was offered. */
static phylonn_status run_walks(phylonn_context *ctx, compact_reading *reading,
                                random_stream *randoms, walk *walks, int64_t count,
                                offer_list *list)
{
    walk *running[WALKS];
    for (int64_t i = 0; i < count; i++) {
        running[i] = &walks[i];
        RETURN_IF_FAILED(walk_begin(ctx, &reading->g, running[i]));
    }
    while (count > 0) {
        const float *logits;
        RETURN_IF_FAILED(ask(ctx, reading, running, count, &logits));
        int64_t unfinished = 0;
        for (int64_t i = 0; i < count; i++) {
            walk *w = running[i];
            const double chance = chance_of_yes(w, logits + i * ANSWER_OUTPUTS);
            if (list) RETURN_IF_FAILED(note_offer(ctx, w, chance, list));
            walk_answer(w, random_uniform(&randoms[w - walks]) < chance);
            if (!walk_is_over(w)) running[unfinished++] = w;
        }
        count = unfinished;
    }
    return PHYLONN_OK;
}

phylonn_status draw_topologies(phylonn_context *ctx, compact_reading *reading, uint64_t seed,
                               int64_t first, walk *walks, int64_t count)
{
    random_stream randoms[WALKS];
    for (int64_t i = 0; i < count; i++)
        randoms[i] = random_open(seed, RANDOM_TREE_SAMPLES, (uint64_t)(first + i));
    return run_walks(ctx, reading, randoms, walks, count, NULL);
}

phylonn_status follow_topology(phylonn_context *ctx, compact_reading *reading,
                               const split_set *tree, walk *w, double *log_probability)
{
    RETURN_IF_FAILED(walk_begin(ctx, &reading->g, w));
    while (!walk_is_over(w)) {
        const bool are_sisters = walk_pair_is_in(w, tree);
        if (log_probability) {
            const float *logits;
            RETURN_IF_FAILED(ask(ctx, reading, &w, 1, &logits));
            const double chance = chance_of_yes(w, logits);
            *log_probability += are_sisters ? log(chance) : log1p(-chance);
        }
        walk_answer(w, are_sisters);
    }
    return PHYLONN_OK;
}

static int compare_keys(const void *left, const void *right)
{
    const offer *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static int compare_offers(const void *left, const void *right)
{
    const offer *a = left, *b = right;
    if (a->size != b->size) return a->size - b->size;
    if (a->key != b->key) return compare_keys(a, b);
    if (a->part != b->part) return a->part > b->part ? 1 : -1;
    return (a->chance > b->chance) - (a->chance < b->chance);
}

/* Returns the clade with this key, or NULL for a leaf. */
static offer *find_clade(const offer_list *clades, uint64_t key)
{
    return bsearch(&(offer){.key = key}, clades->offers, (size_t)clades->count, sizeof(offer),
                   compare_keys);
}

static double worth_of(const offer_list *clades, uint64_t key)
{
    const offer *clade = find_clade(clades, key);
    return clade ? clade->worth : 0;
}

/* A clade's support is its summed chance, which is less noisy than a count of the answers. `clades`
 * gets each once, by key, with the best way to part it. */
static phylonn_status value_clades(phylonn_context *ctx, const offer_list *all, offer_list *clades)
{
    const offer *const offers = all->offers, *const end = offers + all->count;
    qsort(all->offers, (size_t)all->count, sizeof *offers, compare_offers);
    RETURN_IF_FAILED(MEM_RESERVE(ctx, clades->offers, all->count));
    for (const offer *at = offers; at < end; at++)
        if (at == offers || at->key != at[-1].key) clades->offers[clades->count++] = *at;
    qsort(clades->offers, (size_t)clades->count, sizeof *offers, compare_keys);
    for (const offer *at = offers; at < end;) {
        offer *clade = find_clade(clades, at->key);
        double support = 0, below = -INFINITY;
        for (; at < end && at->key == clade->key; at++) {
            support += at->chance;
            if (isfinite(below) && at->part == at[-1].part) continue;
            const double parts = worth_of(clades, at->part) + worth_of(clades, at->key ^ at->part);
            if (parts > below) clade->part = at->part;
            below = fmax(below, parts);
        }
        clade->worth = support / WALKS - WORTH_OF_FIT * clade->misfit + below;
    }
    return PHYLONN_OK;
}

static phylonn_status list_best(phylonn_context *ctx, const guide *g, const offer_list *clades,
                                split_set *best)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, best->splits, g->count));
    const uint64_t top = g->nodes[g->count - 1].key;
    best->splits[best->count++] = (split){.key = top};
    for (int64_t i = 0; i < best->count; i++) {
        const offer *clade = find_clade(clades, best->splits[i].key);
        best->splits[i].key = split_key(best->splits[i].key, top ^ leaf_key(g->first));
        if (!clade) continue;
        best->splits[best->count++] = (split){.key = clade->part};
        best->splits[best->count++] = (split){.key = clade->key ^ clade->part};
    }
    splits_sort(best);
    return PHYLONN_OK;
}

phylonn_status find_best_topology(phylonn_context *ctx, compact_reading *reading, walk *walks)
{
    random_stream randoms[WALKS];
    for (int64_t i = 0; i < WALKS; i++) randoms[i] = random_open(0, RANDOM_BEST_TREE, (uint64_t)i);
    offer_list all = {0}, clades = {0};
    split_set best = {0};
    phylonn_status status = run_walks(ctx, reading, randoms, walks, WALKS, &all);
    if (status == PHYLONN_OK && all.offers) status = value_clades(ctx, &all, &clades);
    if (status == PHYLONN_OK && clades.offers) status = list_best(ctx, &reading->g, &clades, &best);
    if (status == PHYLONN_OK) status = follow_topology(ctx, reading, &best, walks, NULL);
    mem_free(all.offers);
    mem_free(clades.offers);
    mem_free(best.splits);
    return status;
}
