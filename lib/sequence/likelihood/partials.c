#include "sequence/likelihood/partials.h"

#include "core/memory.h"
#include "sequence/alignment/patterns.h"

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

/* Returns the total frequency of the states in a mask. */
static double frequency_of(const substitution *model, uint32_t mask)
{
    double sum = 0;
    for (int state = 0; state < model->states; state++)
        if (mask >> state & 1) sum += model->frequencies[state];
    return sum;
}

/* Moves the patterns that have two known residues or more to the front of `found`, and counts their
 * sites. `masks` has the states of each character. */
static void select_patterns(const uint32_t *masks, site_patterns *found, site_table *sites)
{
    double residues = 0;
    for (int64_t i = 0; i < found->count; i++) {
        const double count = found->sites[i];
        int64_t known = 0;
        uint32_t shared_states = masks['-'];
        for (const char *at = found->columns[i]; *at; at++) {
            known += masks[(uint8_t)*at] != masks['-'];
            shared_states &= masks[(uint8_t)*at];
        }
        if (known == 1)
            sites->omitted_log_likelihood +=
                count * log(frequency_of(&sites->model, shared_states));
        if (known < 2) continue;
        residues += count * (double)known;
        sites->counts[sites->patterns] = found->sites[i];
        found->columns[sites->patterns++] = found->columns[i];
    }
    sites->known_sites = fmax(1, residues / (double)sites->leaves);
}

/* Records how many sites have each pattern, and the states that each leaf may have in it. */
static phylonn_status tabulate(phylonn_context *ctx, alphabet letters, site_patterns *found,
                               site_table *sites)
{
    uint32_t masks[128];
    for (int i = 0; i < COUNT_OF(masks); i++) masks[i] = residue_states(letters, (char)i);
    sites->counts = mem_zeroed(ctx, found->count + SITE_GROUP, sizeof *sites->counts);
    if (!sites->counts) return PHYLONN_ERR_MEMORY;
    select_patterns(masks, found, sites);
    sites->shape.groups = MAX(1, parts_of(sites->patterns, SITE_GROUP));
    const int64_t places = site_places(sites);
    sites->masks = mem_alloc(ctx, sites->leaves * places, sizeof *sites->masks);
    if (!sites->masks) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < places; i++)
        for (int64_t leaf = 0; leaf < sites->leaves; leaf++)
            sites->masks[leaf * places + i] =
                masks[i < sites->patterns ? (uint8_t)found->columns[i][leaf] : '-'];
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
    site_patterns found;
    phylonn_status status =
        site_patterns_find(ctx, alignment, partition->sites, partition->site_count, 1, &found);
    if (status == PHYLONN_OK) status = tabulate(ctx, alignment->letters, &found, sites);
    site_patterns_release(&found);
    RETURN_IF_FAILED(status);
    const int64_t blocks = sites->shape.groups * rates;
    sites->least_edge = 0.002 / sites->known_sites;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, sites->rates, blocks));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, sites->shares, blocks));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, sites->exponents, blocks * states));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, sites->changes, blocks * states));
    return MEM_RESERVE(ctx, sites->terms, vector_size(sites));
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
