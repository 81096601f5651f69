#include "sequence/infer/distance/pairwise.h"

#include "core/memory.h"
#include "run/team.h"

#include <math.h>

enum { MOST_STEPS = 60 };

typedef struct pairwise_job {
    const phylonn_alignment *alignment;
    const substitution *model;
    double alpha;
    const uint8_t *states;
    double *distances;
} pairwise_job;

typedef struct state_pairs {
    int32_t sites[MAX_STATES + 1][MAX_STATES + 1]; /* by their two states, the larger first */
} state_pairs;

/* Computes the first and second derivatives of the log-likelihood. */
static void slopes_at(const pairwise_job *job, const state_pairs *counts, double distance,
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
            if (!counts->sites[a][b]) continue;
            double sums[3] = {a == b, 0, 0};
            for (int k = 1; k < model->states; k++)
                for (int order = 0; order < 3; order++)
                    sums[order] += model->vectors[k][a] * model->vectors[k][b] * terms[order][k];
            double ratio = sums[1] / sums[0];
            slopes[0] += counts->sites[a][b] * ratio;
            slopes[1] += counts->sites[a][b] * (sums[2] / sums[0] - ratio * ratio);
        }
    }
}

/* Returns the distance of greatest likelihood, found by Newton's steps within a bracket. */
static double pair_distance(const pairwise_job *job, const uint8_t *first, const uint8_t *second)
{
    const int64_t sites = job->alignment->sites;
    const site_counts compared = compare_sites(first, second, sites);
    if (compared.differing == 0) return compared.known ? 0 : NAN;
    const double share = (double)compared.differing / compared.known;
    state_pairs counts = {0};
    for (int64_t site = 0; site < sites; site++)
        counts.sites[MAX(first[site], second[site])][MIN(first[site], second[site])]++;
    double low = 0, high = 2 * MOST_DISTANCE, distance = share / fmax(1 - share, 0.1);
    for (int step = 0; step < MOST_STEPS && low < MOST_DISTANCE; step++) {
        double slopes[2];
        slopes_at(job, &counts, distance, slopes);
        if (slopes[0] > 0)
            low = distance;
        else
            high = distance;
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
    return status == PHYLONN_OK ? impute_distances(ctx, alignment, distances) : status;
}
