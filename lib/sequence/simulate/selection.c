/* Each site has a profile of preferred amino acids, drawn around LG's frequencies, and one of four
 * regimes: neutral, two strengths of negative selection, or persistent positive selection (Tamuri
 * and dos Reis 2022). Mutation is K80. */
#include "sequence/simulate/parts.h"

#include <string.h>

#define KAPPA 2.0
#define POPULATION 0.5
#define CONCENTRATION 10
enum { SWEEPS = 100 };

int codon_residue(int codon)
{
    static const char code[] = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";
    const char *place = strchr(state_letters[PROTEIN], code[codon]);
    return place ? (int)(place - state_letters[PROTEIN]) : -1;
}

/* Returns the codon that one of the nine substitutions gives, and the same index leads back. Each
 * base has three, of which the second is the transition. */
static int neighbour_of(int codon, int index)
{
    const int base = index / 3, change = 1 + index % 3;
    return codon ^ (change << (2 * base));
}

static double leaving_rate(const codon_site *site, int codon)
{
    double sum = 0;
    for (int i = 0; i < CODON_NEIGHBOURS; i++) sum += site->rates[codon][i];
    return sum;
}

/* A bonus makes the chain irreversible, so its balance is found by iteration. */
static void settle_frequencies(codon_site *site)
{
    for (int step = 0; step < SWEEPS * CODONS; step++) {
        const int codon = step % CODONS;
        double arriving = 0;
        for (int i = 0; i < CODON_NEIGHBOURS; i++)
            arriving +=
                site->frequencies[neighbour_of(codon, i)] * site->rates[neighbour_of(codon, i)][i];
        if (arriving > 0) site->frequencies[codon] = arriving / leaving_rate(site, codon);
    }
}

double codon_site_prepare(const double *fitness, double bonus, codon_site *site)
{
    int residues[CODONS];
    for (int codon = 0; codon < CODONS; codon++) residues[codon] = codon_residue(codon);
    for (int codon = 0; codon < CODONS; codon++) {
        const int from = residues[codon];
        site->frequencies[codon] = from < 0 ? 0 : exp(fitness[from]);
        for (int i = 0; i < CODON_NEIGHBOURS; i++) {
            const int to = residues[neighbour_of(codon, i)];
            const bool has_stop = from < 0 || to < 0;
            const double gain = has_stop || to == from ? 0 : fitness[to] - fitness[from] + bonus;
            const double mutation = i % 3 == 1 ? KAPPA : 1;
            const double fixation = gain == 0 ? 1 : gain / -expm1(-gain);
            site->rates[codon][i] = has_stop ? 0 : mutation * fixation;
        }
    }
    if (bonus != 0) settle_frequencies(site);
    double total = 0, replacements = 0;
    for (int codon = 0; codon < CODONS; codon++) total += site->frequencies[codon];
    for (int codon = 0; codon < CODONS; codon++) {
        site->frequencies[codon] /= total;
        for (int i = 0; i < CODON_NEIGHBOURS; i++)
            if (residues[neighbour_of(codon, i)] != residues[codon])
                replacements += site->frequencies[codon] * site->rates[codon][i];
    }
    return replacements;
}

static int draw_weighted(random_stream *random, const double *weights, int count)
{
    double sums[CODONS];
    for (int i = 0; i < count; i++) sums[i] = weights[i] + (i ? sums[i - 1] : 0);
    return draw_from_sums(random, sums, count);
}

void codon_evolve(random_stream *random, const ziggurat *waits, const codon_site *site,
                  const leaf_tree *tree, double rate, int32_t *codons)
{
    codons[tree->count - 1] = draw_weighted(random, site->frequencies, CODONS);
    for (int32_t i = tree->count - 2; i >= 0; i--) {
        int codon = codons[tree->nodes[i].parent];
        double left = rate * tree->nodes[i].length;
        while ((left -= random_exponential(random, waits) / leaving_rate(site, codon)) > 0)
            codon =
                neighbour_of(codon, draw_weighted(random, site->rates[codon], CODON_NEIGHBOURS));
        codons[i] = codon;
    }
}

static double draw_site(random_stream *random, codon_site *site)
{
    static const double strengths[] = {0, POPULATION, 4 * POPULATION, POPULATION},
                        bonuses[] = {0, 0, 0, 2};
    const int64_t regime = random_below(random, COUNT_OF(strengths));
    const double *frequencies = lg_constants + PROTEIN_CONSTANTS - MAX_STATES;
    double fitness[MAX_STATES];
    for (int a = 0; a < MAX_STATES; a++)
        fitness[a] = strengths[regime] *
                     log(1e-8 + random_gamma_variate(random, CONCENTRATION * frequencies[a]));
    return codon_site_prepare(fitness, bonuses[regime], site);
}

/* The sites are drawn twice from one stream: first for their mean rate, which is scaled to 1. */
phylonn_status evolve_under_selection(phylonn_context *ctx, random_stream *random,
                                      const ziggurat *waits, const leaf_tree *tree, int32_t *states,
                                      phylonn_alignment *alignment)
{
    const uint64_t seed = random_bits(random);
    double mean = 0;
    codon_site site;
    for (int64_t i = 0; i < 2 * alignment->sites; i++) {
        const int64_t column = i % alignment->sites;
        random_stream own = random_open(seed, RANDOM_ALIGNMENTS, (uint64_t)column);
        RETURN_IF_FAILED(ctx_poll(ctx));
        double rate = draw_site(&own, &site);
        if (i == column) {
            mean += rate / (double)alignment->sites;
            continue;
        }
        codon_evolve(random, waits, &site, tree, 1 / mean, states);
        for (int32_t leaf = 0; leaf < tree->leaves; leaf++)
            alignment_row(alignment, leaf)[column] =
                state_letters[PROTEIN][codon_residue(states[leaf])];
    }
    return PHYLONN_OK;
}
