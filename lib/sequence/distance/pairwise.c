#include "sequence/distance/pairwise.h"

#include "core/memory.h"
#include "core/team.h"

#include <math.h>

enum { MOST_STEPS = 60 };

typedef struct pairwise_job {
    const phylonn_alignment *alignment;
    const substitution *model;
    double alpha;
    const uint8_t *states;
    double *distances;
} pairwise_job;

typedef struct pair_counts {
    int32_t of[MAX_STATES + 1][MAX_STATES + 1]; /* the larger state first */
} pair_counts;

/* The first and second derivatives of the log-likelihood. */
static void slopes_at(const pairwise_job *job, const pair_counts *counts, double distance,
                      double *slopes)
{
    const substitution *model = job->model;
    double terms[3][MAX_STATES];
    for (int k = 0; k < model->states; k++) {
        double value = model->values[k], base = 1 - value * distance / job->alpha;
        terms[0][k] =
            expm1(isinf(job->alpha) ? value * distance
                                    : -job->alpha * log1p(-value * distance / job->alpha));
        terms[1][k] = (1 + terms[0][k]) * value / base;
        terms[2][k] = terms[1][k] * value / base * (1 + 1 / job->alpha);
    }
    slopes[0] = slopes[1] = 0;
    for (int a = 0; a < model->states; a++) {
        for (int b = 0; b <= a; b++) {
            if (!counts->of[a][b]) continue;
            double sums[3] = {a == b, 0, 0};
            for (int k = 1; k < model->states; k++)
                for (int order = 0; order < 3; order++)
                    sums[order] += model->vectors[k][a] * model->vectors[k][b] * terms[order][k];
            double ratio = sums[1] / sums[0];
            slopes[0] += counts->of[a][b] * ratio;
            slopes[1] += counts->of[a][b] * (sums[2] / sums[0] - ratio * ratio);
        }
    }
}

/* Newton's steps, within a bracket. */
static double pair_distance(const pairwise_job *job, const uint8_t *one, const uint8_t *other)
{
    const int64_t sites = job->alignment->sites;
    const site_counts compared = compare_sites(one, other, sites);
    if (compared.differing == 0) return compared.known ? 0 : NAN;
    const double share = (double)compared.differing / compared.known;
    pair_counts counts = {0};
    for (int64_t site = 0; site < sites; site++)
        counts.of[MAX(one[site], other[site])][MIN(one[site], other[site])]++;
    double low = 0, high = 2 * MOST_DISTANCE, distance = share / fmax(1 - share, 0.1);
    for (int step = 0; step < MOST_STEPS && low < MOST_DISTANCE; step++) {
        double slopes[2];
        slopes_at(job, &counts, distance, slopes);
        *(slopes[0] > 0 ? &low : &high) = distance;
        double next = distance - slopes[0] / slopes[1];
        if (slopes[1] < 0 && fabs(next - distance) < 1e-5 * distance)
            return fmin(next, MOST_DISTANCE);
        distance = slopes[1] < 0 && next > low && next < high
                       ? next
                       : fmin((low + high) / 2, 3 * distance);
    }
    return fmin(distance, MOST_DISTANCE);
}

static phylonn_status fill_row(phylonn_context *ctx, void *shared, UNUSED int64_t worker,
                               int64_t row)
{
    const pairwise_job *job = shared;
    const int64_t count = job->alignment->count, sites = job->alignment->sites;
    job->distances[row * count + row] = 0;
    for (int64_t column = 0; column < row; column++)
        job->distances[row * count + column] = job->distances[column * count + row] =
            pair_distance(job, job->states + row * sites, job->states + column * sites);
    return ctx_report(ctx, row * (row + 1) / 2);
}

phylonn_status pairwise_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                  const substitution *model, double alpha, double *distances)
{
    pairwise_job job = {alignment, model, alpha, alignment_states(ctx, alignment), distances};
    thread_team *team = NULL;
    ctx_begin_stage(ctx, "finding distances", alignment->count * (alignment->count - 1) / 2);
    phylonn_status status =
        job.states ? team_start(ctx, alignment->count / 16, &team) : PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = team_for(team, alignment->count, fill_row, &job);
    team_stop(team);
    mem_free(job.states);
    return status == PHYLONN_OK ? bridge_unknown_distances(ctx, alignment, distances) : status;
}

/* The upper triangle gets the results first, so that none depends on another. */
static phylonn_status bridge_once(phylonn_context *ctx, int64_t count, double *distances,
                                  bool *has_bridged)
{
    *has_bridged = false;
    for (int64_t a = 0; a < count; a++) {
        RETURN_IF_FAILED(ctx_poll(ctx));
        for (int64_t b = a + 1; b < count; b++) {
            if (!isnan(distances[b * count + a])) continue;
            double *found = &distances[a * count + b];
            for (int64_t k = 0; k < count; k++)
                *found = fmin(*found, distances[MAX(a, k) * count + MIN(a, k)] +
                                          distances[MAX(b, k) * count + MIN(b, k)]);
            *has_bridged |= !isnan(*found);
        }
    }
    for (int64_t a = 0; *has_bridged && a < count; a++)
        for (int64_t b = 0; b < a; b++) distances[a * count + b] = distances[b * count + a];
    return PHYLONN_OK;
}

static int64_t count_unknown(const double *row, int64_t count)
{
    int64_t unknown = 0;
    for (int64_t i = 0; i < count; i++) unknown += isnan(row[i]) != 0;
    return unknown;
}

phylonn_status bridge_unknown_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                        double *distances)
{
    const int64_t count = alignment->count;
    for (bool has_bridged = true; has_bridged;)
        RETURN_IF_FAILED(bridge_once(ctx, count, distances, &has_bridged));
    int64_t loneliest = 0, most = 0, other = 0;
    for (int64_t a = 0; a < count; a++) {
        const int64_t unknown = count_unknown(distances + a * count, count);
        if (unknown > most) loneliest = a;
        most = MAX(most, unknown);
    }
    if (most == 0) return PHYLONN_OK;
    if (most == count - 1)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "'%.200s' has no known residue at a site where another has one; remove it",
                        phylonn_alignment_name(alignment, loneliest));
    while (!isnan(distances[loneliest * count + other])) other++;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "'%.200s' and '%.200s' share no site, and no chain of sequences joins them; "
                    "take their groups apart",
                    phylonn_alignment_name(alignment, loneliest),
                    phylonn_alignment_name(alignment, other));
}
