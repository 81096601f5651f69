#include "sequence/likelihood/partials.h"

#include "core/memory.h"

#include <stdlib.h>

enum { MOST_STEPS = 40 };

#define CLOSE_ENOUGH 0.02 /* of the log-likelihood, for a last step that is not checked */

void sites_release(site_table *sites)
{
    mem_free(sites->masks);
    mem_free(sites->counts);
    mem_free(sites->rates);
    mem_free(sites->shares);
    mem_free(sites->exponents);
    mem_free(sites->changes);
    mem_free(sites->terms);
}

static int compare_columns(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Returns the total frequency of the states in a mask. */
static double frequency_of(const substitution *model, uint32_t mask)
{
    double sum = 0;
    for (int state = 0; state < model->states; state++)
        if (mask >> state & 1) sum += model->frequencies[state];
    return sum;
}

/* Lists the partition's columns that have two known residues or more, sorted, and returns their
 * number. Each is copied into `text` as a string. */
static int64_t list_columns(const phylonn_alignment *alignment, const site_partition *partition,
                            const uint32_t *masks, char *text, const char **columns,
                            site_table *sites)
{
    int64_t count = 0, residues = 0;
    for (int64_t i = 0; i < partition->site_count; i++, text += alignment->count + 1) {
        const int64_t site = partition->sites ? partition->sites[i] : i;
        int64_t known = 0;
        uint32_t shared_states = masks['-'];
        for (int64_t leaf = 0; leaf < alignment->count; leaf++) {
            const char residue = alignment_row(alignment, leaf)[site];
            const uint32_t states = masks[(uint8_t)residue];
            text[leaf] = residue;
            known += states != masks['-'];
            shared_states &= states;
        }
        if (known == 1)
            sites->omitted_log_likelihood += log(frequency_of(&partition->model, shared_states));
        if (known < 2) continue;
        columns[count++] = text;
        residues += known;
    }
    sites->known_sites = fmax(1, (double)residues / (double)sites->leaves);
    qsort((void *)columns, (size_t)count, sizeof *columns, compare_columns);
    return count;
}

/* Finds the distinct columns, how many sites have each, and the states that each leaf may have. */
static phylonn_status tabulate(phylonn_context *ctx, const phylonn_alignment *alignment,
                               const site_partition *partition, char *text, const char **columns,
                               site_table *sites)
{
    uint32_t masks[128];
    for (int i = 0; i < COUNT_OF(masks); i++)
        masks[i] = residue_states(alignment->letters, (char)i);
    const int64_t count = list_columns(alignment, partition, masks, text, columns, sites);
    sites->counts = mem_zeroed(ctx, count + SITE_GROUP, sizeof *sites->counts);
    if (!sites->counts) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(columns[i], columns[sites->patterns - 1]) != 0)
            columns[sites->patterns++] = columns[i];
        sites->counts[sites->patterns - 1]++;
    }
    sites->shape.groups = MAX(1, parts_of(sites->patterns, SITE_GROUP));
    const int64_t places = site_places(sites);
    sites->masks = mem_alloc(ctx, sites->leaves * places, sizeof *sites->masks);
    if (!sites->masks) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < places; i++)
        for (int64_t leaf = 0; leaf < sites->leaves; leaf++)
            sites->masks[leaf * places + i] =
                masks[i < sites->patterns ? (uint8_t)columns[i][leaf] : '-'];
    return PHYLONN_OK;
}

static void take_model(site_table *sites, const substitution *model)
{
    const int states = model->states;
    sites->model = *model;
    for (int a = 0; a < states; a++) {
        sites->roots[a] = (float)sqrt(model->frequencies[a]);
        sites->inverse_roots[a] = 1 / sites->roots[a];
        for (int k = 0; k < states; k++)
            sites->to_eigen[k * states + a] = sites->from_eigen[a * states + k] =
                (float)model->vectors[k][a];
    }
}

phylonn_status sites_open(phylonn_context *ctx, const phylonn_alignment *alignment,
                          const site_partition *partition, site_table *sites)
{
    const int states = partition->model.states,
              rates = alignment->letters == DNA ? DNA_RATES : PROTEIN_RATES;
    *sites = (site_table){.kernels = host_kernels(ctx)->sites,
                          .shape = {0, rates, states},
                          .leaves = alignment->count,
                          .group_rates = rates};
    take_model(sites, &partition->model);
    char *text = mem_zeroed(ctx, partition->site_count, (size_t)alignment->count + 1);
    const char **columns = mem_alloc(ctx, partition->site_count, sizeof *columns);
    phylonn_status status = text && columns
                                ? tabulate(ctx, alignment, partition, text, columns, sites)
                                : PHYLONN_ERR_MEMORY;
    mem_free(text);
    mem_free(columns);
    RETURN_IF_FAILED(status);
    const int64_t blocks = sites->shape.groups * rates;
    sites->least_edge = 0.002 / sites->known_sites;
    sites->rates = mem_alloc(ctx, blocks, sizeof(float));
    sites->shares = mem_alloc(ctx, blocks, sizeof(float));
    sites->exponents = mem_alloc(ctx, blocks * states, sizeof(float));
    sites->changes = mem_alloc(ctx, blocks * states, sizeof(float));
    sites->terms = mem_alloc(ctx, vector_size(sites), sizeof(float));
    return sites->rates && sites->shares && sites->exponents && sites->changes && sites->terms
               ? PHYLONN_OK
               : PHYLONN_ERR_MEMORY;
}

void sites_set_rate(site_table *sites, int64_t block, double rate, double share)
{
    sites->rates[block] = (float)rate;
    sites->shares[block] = (float)share;
    for (int k = 0; k < sites->model.states; k++)
        sites->exponents[block * sites->model.states + k] = (float)(rate * sites->model.values[k]);
}

void sites_set_model(site_table *sites, const substitution *model)
{
    take_model(sites, model);
    for (int64_t block = 0; block < sites->shape.groups * sites->shape.rates; block++)
        sites_set_rate(sites, block, sites->rates[block], sites->shares[block]);
}

void partial_of_leaf(const site_table *sites, int32_t leaf, float *states)
{
    sites->kernels->spread(sites->shape, states, sites->masks + leaf * site_places(sites),
                           sites->roots);
}

void partial_project(const site_table *sites, partial end)
{
    sites->kernels->map(sites->shape, &(site_map){end.eigen, sites->to_eigen, end.states, 0, 0});
}

static void find_changes(const site_table *sites, double length)
{
    sites->kernels->decay(sites->changes, sites->exponents, (float)length,
                          sites->shape.groups * sites->shape.rates * sites->shape.states);
}

void partial_carry(const site_table *sites, partial end, double length, float *states)
{
    find_changes(sites, length);
    sites->kernels->map(sites->shape, &(site_map){states, sites->from_eigen, end.eigen,
                                                  sites->changes, end.states});
}

void partial_join(const site_table *sites, const float *first, const float *second, float *states)
{
    sites->kernels->join(sites->shape,
                         &(site_join){states, NULL, first, second, sites->inverse_roots, false});
}

/* Returns the next length to try: the top of k ln t - b t, fitted to the slopes. Upwards, it goes
 * not far past Newton's step. */
static double next_length(edge_fit at)
{
    const double t = at.length, k = at.information * t * t;
    if (!(k > 0)) return at.slope > 0 ? 2 * t + 0.01 : t / 2;
    const double top = k > at.slope * t ? t * k / (k - at.slope * t) : INFINITY;
    return at.slope > 0 ? fmin(top, fmin(t + 3 * at.slope / at.information, 3 * t + 0.1)) : top;
}

/* Evaluates the edge that was last measured at another length. */
static edge_fit measure_again(const site_table *sites, double length)
{
    double sums[3];
    find_changes(sites, length);
    sites->kernels->slopes(
        sites->shape, &(site_curve){sites->terms, sites->exponents, sites->changes, sites->counts},
        sums);
    return (edge_fit){length, sums[0], sums[1], -sums[2]};
}

edge_fit measure_edge(const site_table *sites, partial first, partial second, double length)
{
    sites->kernels->pair(sites->shape, &(site_pair){sites->terms,
                                                    {first.states, second.states},
                                                    {first.eigen, second.eigen},
                                                    sites->shares});
    return measure_again(sites, length);
}

edge_fit fit_edge(const site_table *sites, partial first, partial second, double start)
{
    double low = 0, high = INFINITY, next = fmin(fmax(start, sites->least_edge), MOST_EDGE);
    for (int step = 0;; step++) {
        const edge_fit at =
            step ? measure_again(sites, next) : measure_edge(sites, first, second, next);
        if (at.slope > 0)
            low = at.length;
        else
            high = at.length;
        next = next_length(at);
        if (next < low || next > high) next = (low + fmin(high, MOST_EDGE)) / 2;
        next = fmin(fmax(next, sites->least_edge), MOST_EDGE);
        const double move = next - at.length, bend = at.information * move;
        if (step == MOST_STEPS) return at;
        if (fabs(at.slope * move) < CLOSE_ENOUGH && fabs(bend * move) < 2 * CLOSE_ENOUGH)
            return (edge_fit){next, at.log_likelihood + move * (at.slope - bend / 2),
                              at.slope - bend, at.information};
    }
}
