/* The sites at which a sequence or a clade has data, out of an even sample of them. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_COVERAGE_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_COVERAGE_H

#include <stdint.h>

enum { COVERAGE_WORDS = 4, COVERAGE_BITS = 64 * COVERAGE_WORDS };

typedef struct coverage {
    uint64_t words[COVERAGE_WORDS];
} coverage;

static inline coverage covered_by_either(coverage first, coverage second)
{
    for (int i = 0; i < COVERAGE_WORDS; i++) first.words[i] |= second.words[i];
    return first;
}

static inline coverage covered_by_both(coverage first, coverage second)
{
    for (int i = 0; i < COVERAGE_WORDS; i++) first.words[i] &= second.words[i];
    return first;
}

/* Returns the share of the sampled sites that are covered. */
static inline float covered_share(coverage sites)
{
    int count = 0;
    for (int i = 0; i < COVERAGE_WORDS; i++) count += __builtin_popcountll(sites.words[i]);
    return (float)count / COVERAGE_BITS;
}

#endif
