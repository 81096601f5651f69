#include "sequence/substitution/substitution.h"

#include "core/memory.h"
#include "core/options.h"
#include "math/eigen.h"

#include <math.h>

enum { BASES = 4, MOST_PAIRED = 256 };

void rates_from_constants(const double *constants, int64_t states, double *rates,
                          double *frequencies)
{
    const double *given = constants + constant_count(states) - states;
    double total = 0, changes = 0;
    for (int64_t a = 0; a < states; a++) total += given[a];
    for (int64_t a = 0; a < states; a++) frequencies[a] = given[a] / total;
    for (int64_t a = 0; a < states; a++) {
        double *row = rates + a * states, leaving = 0;
        for (int64_t b = 0; b < states; b++) {
            int64_t high = MAX(a, b);
            row[b] = a == b ? 0 : constants[high * (high - 1) / 2 + MIN(a, b)] * frequencies[b];
            leaving += row[b];
        }
        row[a] = -leaving;
        changes += frequencies[a] * leaving;
    }
    for (int64_t i = 0; i < states * states; i++) rates[i] /= changes;
}

/* Finds the eigenvectors of a symmetric matrix, which it overwrites. The largest value comes first.
 */
static phylonn_status decompose(phylonn_context *ctx, double *matrix, substitution *out)
{
    const int states = out->states;
    double vectors[MAX_STATES * MAX_STATES];
    if (!symmetric_eigenvectors(matrix, states, out->values, vectors))
        return ctx_fail(ctx, PHYLONN_ERR_NUMERIC,
                        "the eigenvectors of the substitution model could not be computed");
    for (int k = 0; k < states; k++)
        for (int a = 0; a < states; a++)
            out->vectors[k][a] = k ? vectors[k * states + a] : fabs(vectors[a]);
    return PHYLONN_OK;
}

phylonn_status substitution_from_constants(phylonn_context *ctx, const double *constants,
                                           int states, substitution *out)
{
    double rates[MAX_STATES * MAX_STATES];
    *out = (substitution){.states = states};
    rates_from_constants(constants, states, rates, out->frequencies);
    for (int a = 0; a < states; a++)
        for (int b = 0; b < states; b++)
            rates[a * states + b] *= sqrt(out->frequencies[a] / out->frequencies[b]);
    RETURN_IF_FAILED(decompose(ctx, rates, out));
    out->values[0] = 0;
    return PHYLONN_OK;
}

uint8_t *alignment_states(phylonn_context *ctx, const phylonn_alignment *alignment)
{
    uint8_t *states = mem_alloc(ctx, alignment->count, (size_t)alignment->sites), by_letter[256];
    tabulate_states(alignment->letters, by_letter);
    for (int64_t i = 0; states && i < alignment->count; i++)
        for (int64_t site = 0; site < alignment->sites; site++)
            states[i * alignment->sites + site] =
                by_letter[(uint8_t)alignment_row(alignment, i)[site]];
    return states;
}

site_counts compare_sites(const uint8_t *first, const uint8_t *second, int64_t sites)
{
    int32_t known = 0, differing = 0;
    for (int64_t site = 0; site < sites; site++) {
        int both = (first[site] != NO_STATE) & (second[site] != NO_STATE);
        known += both;
        differing += both & (first[site] != second[site]);
    }
    return (site_counts){known, differing};
}

/* Returns how much a pair tells of the rates. That is greatest for many sites of which a sixth
 * differ, and 0 if none or all do. */
static double worth_of_pair(const uint8_t *first, const uint8_t *second, int64_t sites)
{
    const site_counts counts = compare_sites(first, second, sites);
    return counts.known ? counts.differing * pow(1 - (double)counts.differing / counts.known, 5)
                        : 0;
}

/* Counts the pairs of bases between each sequence and the one that tells most beside it, both ways
 * round. */
static void count_near_pairs(const uint8_t *states, int64_t count, int64_t sites,
                             double pairs[BASES][BASES])
{
    for (int64_t i = 0; i < count; i += parts_of(count, MOST_PAIRED)) {
        const uint8_t *first = states + i * sites, *nearest = first;
        double most = 0;
        for (const uint8_t *second = states; second < states + count * sites; second += sites) {
            const double worth = worth_of_pair(first, second, sites);
            if (worth > most) nearest = second;
            most = fmax(most, worth);
        }
        for (int64_t site = 0; site < sites; site++) {
            if (first[site] == NO_STATE || nearest[site] == NO_STATE) continue;
            pairs[first[site]][nearest[site]]++;
            pairs[nearest[site]][first[site]]++;
        }
    }
}

/* The estimate is the matrix logarithm of the pairs' frequencies, allowing for rates with a gamma
 * shape of 1. */
phylonn_status estimate_dna_constants(phylonn_context *ctx, const phylonn_alignment *alignment,
                                      double *constants)
{
    double pairs[BASES][BASES], *totals = constants + DNA_CONSTANTS - BASES;
    uint8_t *states = alignment_states(ctx, alignment);
    if (!states) return PHYLONN_ERR_MEMORY;
    for (int a = 0; a < BASES; a++)
        for (int b = 0; b < BASES; b++) pairs[a][b] = a == b ? 20 : 1; /* pseudocounts */
    count_near_pairs(states, alignment->count, alignment->sites, pairs);
    mem_free(states);
    for (int a = 0; a < BASES; a++)
        totals[a] = pairs[a][0] + pairs[a][1] + pairs[a][2] + pairs[a][3];
    double scaled[BASES * BASES], largest = 0;
    for (int i = 0; i < BASES * BASES; i++)
        scaled[i] = pairs[i / BASES][i % BASES] / sqrt(totals[i / BASES] * totals[i % BASES]);
    substitution change = {.states = BASES};
    RETURN_IF_FAILED(decompose(ctx, scaled, &change));
    for (int a = 1, i = 0; a < BASES; a++) {
        for (int b = 0; b < a; b++, i++) {
            constants[i] = 0;
            for (int k = 1; k < BASES; k++)
                constants[i] += change.vectors[k][a] * change.vectors[k][b] *
                                (1 - 1 / fmax(change.values[k], 0.2)) / sqrt(totals[a] * totals[b]);
            largest = fmax(largest, constants[i]);
        }
    }
    for (int i = 0; i < DNA_CONSTANTS - BASES; i++)
        constants[i] = largest > 0 ? fmax(constants[i] / largest, 0.02) : 1;
    return PHYLONN_OK;
}

phylonn_status substitution_for(phylonn_context *ctx, const phylonn_alignment *alignment,
                                const char *name, substitution *out)
{
    static const char *const names[][4] = {{"lg", "wag", "jtt", NULL}, {"gtr", "hky", "jc", NULL}};
    static const double *const proteins[] = {lg_constants, wag_constants, jtt_constants};
    enum { GTR, HKY, JC };
    int chosen;
    RETURN_IF_FAILED(options_choose(ctx,
                                    alignment->letters == DNA ? "model of DNA" : "model of protein",
                                    name, names[alignment->letters], &chosen));
    if (alignment->letters == PROTEIN)
        return substitution_from_constants(ctx, proteins[chosen], MAX_STATES, out);
    double c[DNA_CONSTANTS] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1}; /* AC, AG, CG, AT, CT, GT */
    if (chosen != JC) RETURN_IF_FAILED(estimate_dna_constants(ctx, alignment, c));
    if (chosen == HKY) {
        c[1] = c[4] = (c[1] + c[4]) / 2;
        c[0] = c[2] = c[3] = c[5] = (c[0] + c[2] + c[3] + c[5]) / 4;
    }
    return substitution_from_constants(ctx, c, BASES, out);
}
