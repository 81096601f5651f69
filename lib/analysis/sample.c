#include "analysis/sample.h"

#include "analysis/kinship.h"
#include "math/numeric.h"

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

/* Refuses the group, and returns its emptied remarks, for the reason to be written in. */
static text_buffer *refuse(tree_group *group)
{
    group->clade = (clade_data){NULL, &group->dated, PHYLONN_MISSING_INTEGER};
    text_truncate(&group->remarks, 0);
    return &group->remarks;
}

/* Returns a tree whose tips are not those of the first, or NULL if there is none. */
static const phylonn_tree *find_other_tips(const tree_group *group)
{
    const uint64_t names = tip_names_hash(group->trees[0].tree);
    for (int64_t i = 1; i < group->tree_count; i++)
        if (tip_names_hash(group->trees[i].tree) != names) return group->trees[i].tree;
    return NULL;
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

static void remark_on_pooling(phylonn_context *ctx, tree_group *group, int64_t unusable)
{
    text_buffer *remarks = &group->remarks;
    text_begin_remark(ctx, remarks);
    const interval ages = group->crown_ages;
    text_printf(ctx, remarks, "the result is pooled over %lld trees, ",
                (long long)group->tree_count);
    if (ages.upper - ages.lower < 1e-4 * ages.upper)
        text_printf(ctx, remarks, "whose crown age is %.4g", ages.upper);
    else
        text_printf(ctx, remarks, "whose crown ages run from %.4g to %.4g (95%% interval)",
                    ages.lower, ages.upper);
    if (group->is_part)
        text_printf(ctx, remarks, "; the sample is trees %lld to %lld", (long long)group->start + 1,
                    (long long)group->end);
    if (group->burnt)
        text_printf(ctx, remarks, "; the first %lld were discarded as burn-in",
                    (long long)group->burnt);
    if (unusable) text_printf(ctx, remarks, "; %lld could not be used", (long long)unusable);
}

/* Pools the trees, or refuses the group. A few unusable trees, such as the last of a running chain,
 * are left out. If there are more, the group is refused for the fault of one of them. */
static phylonn_status pool_trees(phylonn_context *ctx, tree_group *group)
{
    if (group->trees[group->tree_count - 1].position <= group->start + group->burnt) {
        RETURN_IF_FAILED(present(ctx, &group->trees[0], group));
        text_printf(
            ctx, refuse(group),
            "thinning leaves none of the %lld trees after the burn-in; lower the option thin",
            (long long)(group->end - group->start));
        return PHYLONN_OK;
    }
    sample_thin(group, group->start + group->burnt, 1);
    const int64_t most_unusable = group->tree_count > 2 ? MAX(group->tree_count / 10, 1) : 0;
    int64_t unusable = 0;
    for (sampled_tree *next = group->trees; next < group->trees + group->tree_count; next++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        RETURN_IF_FAILED(present(ctx, next, group));
        next->species = group->clade.species;
        next->crown_age = group->dated.crown_age;
        if (group->clade.tree) continue;
        next->position = 0; /* The thinning below then removes it. */
        if (++unusable > most_unusable) return PHYLONN_OK;
    }
    sample_thin(group, 0, 1);
    const phylonn_tree *other = find_other_tips(group);
    if (other) {
        text_printf(ctx, refuse(group),
                    "trees %lld and %lld have different tips, so they are not a sample of one "
                    "clade's trees; if the option clade chose the tips, name more of that clade's "
                    "tips in it, and otherwise turn pooling off",
                    (long long)group->trees[0].tree->position, (long long)other->position);
        return PHYLONN_OK;
    }
    RETURN_IF_FAILED(put_median_first(ctx, group));
    RETURN_IF_FAILED(present(ctx, &group->trees[0], group));
    remark_on_pooling(ctx, group, unusable);
    return PHYLONN_OK;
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
        const int64_t span = group->end - group->start;
        if (!has_burnin) group->burnt = (int64_t)(USUAL_BURNIN * (double)span);
        RETURN_IF_FAILED(pool_trees(ctx, group));
        RETURN_IF_FAILED(text_status(ctx, &group->remarks));
        group->position = 0;
        group->name = shared_name(group);
    } else {
        RETURN_IF_FAILED(present(ctx, last, group));
    }
    return group_count_members(ctx, group);
}
