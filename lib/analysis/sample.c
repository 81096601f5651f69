#include "analysis/sample.h"

#include "analysis/kinship.h"
#include "core/memory.h"
#include "math/numeric.h"
#include "tree/prune.h"

/* A range of species is represented by at least this many counts, if it has so many. */
enum { RANGE_MEMBERS = 32 };

void sample_thin(tree_group *group, int64_t burnt, int64_t stride)
{
    int64_t count = 0;
    for (int64_t i = 0; i < group->tree_count; i++) {
        if (group->trees[i].position > burnt && group->trees[i].ordinal % stride == 0)
            group->trees[count++] = group->trees[i];
        else
            sampled_tree_release(&group->trees[i]);
    }
    group->tree_count = count;
}

static phylonn_status present(phylonn_context *ctx, const sampled_tree *sampled, tree_group *group)
{
    group->name = sampled->name;
    if (sampled->tree) group->position = sampled->tree->position;
    return group_present(ctx, sampled->tree, sampled->fault, group);
}

static phylonn_status refuse_other_tips(phylonn_context *ctx, tree_group *group, bool *is_refused)
{
    uint64_t names = tip_names_hash(group->trees[0].tree);
    int64_t other = 1;
    while (other < group->tree_count && tip_names_hash(group->trees[other].tree) == names) other++;
    *is_refused = other < group->tree_count;
    if (!*is_refused) return PHYLONN_OK;
    text_truncate(&group->remarks, 0);
    text_printf(ctx, &group->remarks,
                "trees %lld and %lld have different tips, so they are no sample of one clade; "
                "turn pooling off, as with --no-pool",
                (long long)group->trees[0].tree->position,
                (long long)group->trees[other].tree->position);
    return text_status(ctx, &group->remarks);
}

/* A few unusable trees, such as the last of a running chain, are left out. */
static phylonn_status drop_unusable(phylonn_context *ctx, tree_group *group, int64_t *unusable,
                                    bool *is_refused)
{
    const int64_t most_unusable = group->tree_count > 2 ? MAX(group->tree_count / 10, 1) : 0;
    for (int64_t i = 0; i < group->tree_count; i++) {
        sampled_tree *sampled = &group->trees[i];
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(present(ctx, sampled, group));
        sampled->species = group->clade.species;
        sampled->crown_age = group->dated.crown_age;
        if (group->clade.tree) continue;
        sampled->position = 0; /* so that the thinning below removes it */
        *is_refused = ++*unusable > most_unusable;
        if (*is_refused) return PHYLONN_OK;
    }
    sample_thin(group, 0, 1);
    return refuse_other_tips(ctx, group, is_refused);
}

static phylonn_status put_median_first(phylonn_context *ctx, tree_group *group)
{
    double *ages = mem_alloc(ctx, 2 * group->tree_count, sizeof *ages);
    if (!ages) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < group->tree_count; i++) ages[i] = group->trees[i].crown_age;
    sort_descending(ages, ages + group->tree_count, group->tree_count);
    group->crown_ages = (interval){descending_quantile(ages, group->tree_count, 0.025),
                                   descending_quantile(ages, group->tree_count, 0.975)};
    sampled_tree *median = group->trees, first = group->trees[0];
    while (median->crown_age != ages[group->tree_count / 2]) median++;
    group->trees[0] = *median;
    *median = first;
    mem_free(ages);
    return PHYLONN_OK;
}

/* A sample has a name only if all its trees have the same. */
static const char *shared_name(const tree_group *group)
{
    const char *name = group->trees[0].name;
    for (int64_t i = 1; name && i < group->tree_count; i++)
        if (!group->trees[i].name || strcmp(group->trees[i].name, name) != 0) return NULL;
    return name;
}

static phylonn_status settle_pooled(phylonn_context *ctx, bool has_burnin, tree_group *group)
{
    int64_t unusable = 0;
    if (!has_burnin) group->burnt = (int64_t)(USUAL_BURNIN * (double)(group->end - group->start));
    bool is_refused = group->trees[group->tree_count - 1].position <= group->start + group->burnt;
    if (is_refused) {
        RETURN_IF_FAILED(present(ctx, &group->trees[0], group));
        text_truncate(&group->remarks, 0);
        text_printf(ctx, &group->remarks,
                    "thinning leaves none of the %lld trees but burn-in; thin less",
                    (long long)(group->end - group->start));
    } else {
        sample_thin(group, group->start + group->burnt, 1);
        RETURN_IF_FAILED(drop_unusable(ctx, group, &unusable, &is_refused));
    }
    if (!is_refused) {
        RETURN_IF_FAILED(put_median_first(ctx, group));
        RETURN_IF_FAILED(present(ctx, &group->trees[0], group));
        text_begin_remark(ctx, &group->remarks);
        text_printf(ctx, &group->remarks,
                    "pooled over %lld trees, with crown ages of %.4g to %.4g (95%%)",
                    (long long)group->tree_count, group->crown_ages.lower, group->crown_ages.upper);
        if (group->is_part)
            text_printf(ctx, &group->remarks, "; the sample is trees %lld to %lld",
                        (long long)group->start + 1, (long long)group->end);
        if (group->burnt)
            text_printf(ctx, &group->remarks, "; the first %lld were taken as burn-in",
                        (long long)group->burnt);
        if (unusable)
            text_printf(ctx, &group->remarks, "; %lld unusable left out", (long long)unusable);
    } else {
        group->clade = (clade_data){NULL, &group->dated, PHYLONN_MISSING_INTEGER};
    }
    group->position = 0;
    group->name = shared_name(group);
    return text_status(ctx, &group->remarks);
}

static phylonn_status count_members(phylonn_context *ctx, tree_group *group)
{
    const group_rules *rules = group->rules;
    group->member_count = group->clade.tree ? group->tree_count : 1;
    int64_t least = MAX(rules->species_least, group->dated.living);
    if (!group->clade.tree || rules->species_most <= least) return PHYLONN_OK;
    group->species_least = least;
    group->species_most = rules->species_most;
    group->clade.species = (least + group->species_most) / 2;
    const int64_t counts = MIN(group->species_most - least + 1, (int64_t)RANGE_MEMBERS);
    group->member_count *= parts_of(counts, group->tree_count);
    text_begin_remark(ctx, &group->remarks);
    text_printf(ctx, &group->remarks,
                "any count from %lld to %lld species is taken as equally likely", (long long)least,
                (long long)group->species_most);
    return text_status(ctx, &group->remarks);
}

/* Thinning may leave only the chain's start, which must not pass for a single tree. */
static bool is_lone_start(const tree_group *group)
{
    const phylonn_tree *first = group->trees[0].tree;
    const bool is_all_of_a_longer_file = !group->is_part && group->end > 1;
    if (!is_all_of_a_longer_file || !first || first->position != 1) return false;
    return group->rules->pooling == POOL_ALWAYS || has_species_names(first);
}

phylonn_status sample_settle(phylonn_context *ctx, bool has_burnin, tree_group *group)
{
    const sampled_tree *last = &group->trees[group->tree_count - 1];
    const bool is_file_faulty = last->position == 0;
    group->position = last->position;
    if (!is_file_faulty && (group->tree_count > 1 || (!has_burnin && is_lone_start(group)))) {
        RETURN_IF_FAILED(settle_pooled(ctx, has_burnin, group));
    } else {
        RETURN_IF_FAILED(present(ctx, last, group));
        group->trees[0].species = group->clade.species;
    }
    return count_members(ctx, group);
}
