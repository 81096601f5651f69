#include "analysis/estimate/check_tally.h"

#include "analysis/estimate/mixture.h"

/* The checked members are spaced evenly through the group, starting with the first. Think of the
 * group as cut into MOST_CHECKED_MEMBERS equal stretches: the first member of each is checked. */
bool is_checked_member(const tree_group_member *member)
{
    if (member->index == 0) return true;
    const int64_t count = member->group->member_count;
    const int64_t stretch = member->index * MOST_CHECKED_MEMBERS / count;
    const int64_t previous_stretch = (member->index - 1) * MOST_CHECKED_MEMBERS / count;
    return stretch != previous_stretch;
}

/* Returns the place of that median, or -1. */
static int64_t median_place(const double *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        int64_t known = 0, below = 0;
        for (int64_t j = 0; j < count; j++) {
            known += !isnan(values[j]);
            below += values[j] < values[i] || (values[j] == values[i] && j < i);
        }
        if (!isnan(values[i]) && 2 * known > count && below == known / 2) return i;
    }
    return -1;
}

double median_of_known(const double *values, int64_t count)
{
    int64_t place = median_place(values, count);
    return place < 0 ? (double)NAN : values[place];
}

void check_tally_release(check_tally *tally)
{
    mem_free(tally->found.models);
    mem_free(tally->members);
}

static void add_probabilities(const class_probabilities *terms, double weight,
                              class_probabilities *sums)
{
    for (int place = 0; place < MOST_CLASSES; place++) {
        sums->among_all[place] += weight * terms->among_all[place];
        sums->among_distinct[place] += weight * terms->among_distinct[place];
    }
    sums->distorted += weight * terms->distorted;
}

static void settle_model(const model_checks *members, int64_t count, model_checks *out)
{
    double timing_p[MOST_CHECKED_MEMBERS], shape_p[MOST_CHECKED_MEMBERS];
    for (int64_t i = 0; i < count; i++) {
        timing_p[i] = members[i].timing_p;
        shape_p[i] = members[i].shape_p;
    }
    const int64_t median = median_place(timing_p, count);
    if (median >= 0) *out = members[median];
    out->shape_p = median_of_known(shape_p, count);
}

static void finish(const estimate_plan *plan, int64_t members, check_tally *tally)
{
    clade_checks *found = &tally->found;
    found->shape.p = median_of_known(tally->shape_p, tally->checked);
    for (int64_t m = 0; m < plan->count; m++)
        settle_model(tally->members + m * MOST_CHECKED_MEMBERS, tally->checked, &found->models[m]);
    /* Declined members are not missing at random, so they are left out only if they are few. */
    if (is_over_5_percent(members - tally->classified, members)) return;
    found->classes.is_accepted = true;
    found->classes.probabilities = (class_probabilities){0};
    add_probabilities(&tally->sums, 1 / (double)tally->classified, &found->classes.probabilities);
}

phylonn_status check_tally_add(phylonn_context *ctx, const estimate_plan *plan,
                               const tree_group_member *member, const clade_checks *checks,
                               check_tally *tally)
{
    if (member->index == 0) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, tally->members, plan->count * MOST_CHECKED_MEMBERS));
        RETURN_IF_FAILED(checks_clear(ctx, plan, &tally->found));
        tally->found.shape = checks->shape; /* The first member is the group's own tree. */
        tally->checked = tally->classified = 0;
        tally->sums = (class_probabilities){0};
    }
    if (checks->classes.is_accepted) {
        add_probabilities(&checks->classes.probabilities, 1, &tally->sums);
        tally->classified++;
    }
    if (is_checked_member(member)) {
        for (int64_t m = 0; m < plan->count; m++)
            tally->members[m * MOST_CHECKED_MEMBERS + tally->checked] = checks->models[m];
        tally->shape_p[tally->checked++] = checks->shape.p;
    }
    if (is_last_member(member)) finish(plan, member->group->member_count, tally);
    return PHYLONN_OK;
}
