/* What an encoder is given: examples, and how their numbers are standardised. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_BATCH_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_BATCH_H

#include "diversification/dataset/example.h"
#include "nn/tape.h"

#include <math.h>

typedef struct feature_scaling {
    int64_t count; /* 0 if it is not used */
    float centre[MAX_FEATURES], scale[MAX_FEATURES];
    bool has_age; /* as AGE_FEATURE */
} feature_scaling;

/* `to` may be `from`. */
static inline void standardise(const feature_scaling *scaling, const float *from, float *to)
{
    for (int64_t j = 0; j < scaling->count; j++)
        to[j] = (from[j] - scaling->centre[j]) * scaling->scale[j];
}

static inline float standard_age(const feature_scaling *scaling, const example *one)
{
    return ((float)log(one->head->crown_age) - scaling->centre[AGE_FEATURE]) *
           scaling->scale[AGE_FEATURE];
}

static inline void standardise_features(const feature_scaling *scaling, const example *one,
                                        float *to)
{
    standardise(scaling, one->features, to);
    if (scaling->has_age) to[AGE_FEATURE] = standard_age(scaling, one);
}

typedef struct example_batch {
    const example *examples;
    int64_t count;
    const feature_scaling *features, *statistics;
    const float *whitening; /* NULL, except while `ltt` is trained */
} example_batch;

enum { MAX_BATCH_TIPS = 10000000 };

/* How many inner nodes come before each tree's, and then how many there are. NULL on failure. */
int32_t *inner_node_starts(tape *t, const example_batch *batch);

/* What `gnn`, `lstm` and `dnn` may be told of a tree, beside their own inputs. */
typedef struct clade_facts {
    bool sampling, age;
} clade_facts;

enum { MAX_FACTS = 2 };

static inline int64_t fact_count(clade_facts facts)
{
    return facts.sampling + facts.age;
}

/* Write fact_count() numbers. */
void write_facts(clade_facts facts, const example_batch *batch, const example *one, float *out);

#endif
