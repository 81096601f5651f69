/* Random streams. Philox turns (seed, purpose, index) into the state of a xoshiro256++ generator
 * (Blackman and Vigna 2021), so any stream can be opened at once and draws cost a nanosecond. */
#ifndef PHYLONN_CORE_RANDOM_H
#define PHYLONN_CORE_RANDOM_H

#include <stdint.h>

/* What a stream is used for. Streams of different purposes are unrelated, even under one seed, so
 * `simulate` can never repeat the trees that a network was trained on. Add new ones at the end, or
 * seeded results will change. */
typedef enum random_purpose {
    RANDOM_SIMULATION,
    RANDOM_TRAINING_TREES,
    RANDOM_INITIAL_WEIGHTS,
    RANDOM_SHUFFLE,
    RANDOM_TYPICAL_TREES,
    RANDOM_DROPOUT,
    RANDOM_DATASET_TREES,
    RANDOM_SELECTION,
    RANDOM_TIED_TARGETS,
    RANDOM_PREDICTION,
    RANDOM_RANKED_TREES,
    RANDOM_REPLICATES,
    RANDOM_STARTS,
    RANDOM_ALIGNMENTS,
    RANDOM_TRAINING_ALIGNMENTS,
    RANDOM_TREE_SAMPLES,
    RANDOM_TREE_LENGTHS,
    RANDOM_BEST_TREE,
} random_purpose;

typedef struct random_stream {
    uint64_t state[4];
} random_stream;

/* Returns the stream numbered `index`, such as that of one tree, for this seed and purpose. */
random_stream random_open(uint64_t seed, random_purpose purpose, uint64_t index);

/* Draws 64 random bits. */
static inline uint64_t random_bits(random_stream *stream)
{
    uint64_t *s = stream->state;
    uint64_t sum = s[0] + s[3], result = (sum << 23 | sum >> 41) + s[0], shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 45 | s[3] >> 19;
    return result;
}

/* Draws a uniform number strictly between 0 and 1. */
static inline double random_uniform(random_stream *stream)
{
    return ((double)(int64_t)(random_bits(stream) >> 12) + 0.5) * 0x1p-52;
}

/* Draws a whole number from 0 to `bound` - 1. */
static inline int64_t random_below(random_stream *stream, int64_t bound)
{
    return (int64_t)(random_uniform(stream) * (double)bound);
}

/* The table for drawing exponential variates by the ziggurat of Marsaglia and Tsang (2000). */
enum { ZIGGURAT_LAYERS = 256 };

typedef struct ziggurat {
    double edge[ZIGGURAT_LAYERS + 1];    /* falling; edge[0] is the base layer's virtual width */
    double density[ZIGGURAT_LAYERS + 1]; /* exp(-edge) */
} ziggurat;

void ziggurat_init(ziggurat *table);

/* Finishes the rare draw that falls outside its layer's rectangle. The stream is passed by value
 * and returned in `after`, so that the caller's can stay in registers. */
double ziggurat_finish(const ziggurat *table, random_stream stream, int layer, double x,
                       random_stream *after);

/* Draws an exponential variate of mean 1. */
static inline double random_exponential(random_stream *stream, const ziggurat *table)
{
    uint64_t bits = random_bits(stream);
    int layer = (int)(bits % ZIGGURAT_LAYERS);
    double x = (double)(int64_t)(bits >> 11) * 0x1p-53 * table->edge[layer];
    if (__builtin_expect(x < table->edge[layer + 1], 1)) return x;
    random_stream after;
    x = ziggurat_finish(table, *stream, layer, x, &after);
    *stream = after;
    return x;
}

#endif
