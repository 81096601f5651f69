/* What an encoder is given: examples, and how their numbers are standardised. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_BATCH_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_ENCODERS_BATCH_H

#include "diversification/dataset/example.h"
#include "nn/tape.h"

#include <math.h>

/* How to standardise a list of numbers: subtract `centre`, and multiply by `scale`. */
typedef struct feature_scaling {
    int64_t count; /* The length of the list, or 0 if the network does not read it. */
    float centre[MAX_FEATURES], scale[MAX_FEATURES];
    bool has_shape; /* The features of shape are among them. */
    bool has_age;   /* The log of the crown age replaces feature AGE_FEATURE. */
} feature_scaling;

/* Standardises a list of numbers. `to` may be the same array as `from`. */
static inline void standardise(const feature_scaling *scaling, const float *from, float *to)
{
    for (int64_t j = 0; j < scaling->count; j++)
        to[j] = (from[j] - scaling->centre[j]) * scaling->scale[j];
}

/* Returns the standardised log of an example's crown age. */
static inline float standard_age(const feature_scaling *scaling, const example *item)
{
    return ((float)log(item->head->crown_age) - scaling->centre[AGE_FEATURE]) *
           scaling->scale[AGE_FEATURE];
}

/* Writes an example's standardised features, with its age if the network reads that. */
static inline void standardise_features(const feature_scaling *scaling, const example *item,
                                        float *to)
{
    standardise(scaling, item->features, to);
    if (scaling->has_age) to[AGE_FEATURE] = standard_age(scaling, item);
}

/* The examples of one forward pass. */
typedef struct example_batch {
    const example *examples;
    int64_t count;
    const feature_scaling *features, *statistics;
    const float *whitening; /* The map of whitening_fit() while `ltt` is trained, or else NULL. */
} example_batch;

enum { MAX_BATCH_TIPS = 10000000 };

/* Returns the number of inner nodes that come before each tree's, followed by their total. On
 * failure it returns NULL, and the tape has the status. */
int32_t *inner_node_starts(tape *t, const example_batch *batch);

/* Which facts about a clade `gnn`, `lstm` and `dnn` are given besides their own inputs. */
typedef struct clade_facts {
    bool sampling, age;
} clade_facts;

enum { MAX_FACTS = 2 };

/* Returns the number of facts that are given. */
static inline int64_t fact_count(clade_facts facts)
{
    return (facts.sampling ? 1 : 0) + (facts.age ? 1 : 0);
}

/* Writes the fact_count() facts of an example to `out`. */
void write_facts(clade_facts facts, const example_batch *batch, const example *item, float *out);

#endif
