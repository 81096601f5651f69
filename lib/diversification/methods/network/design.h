/* What a network is: encoders, a way to combine them, a head, and their sizes. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_DESIGN_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_DESIGN_H

#include "core/metadata.h"

enum { ENCODER_LTT = 1, ENCODER_GNN = 2, ENCODER_DNN = 4, ENCODER_LSTM = 8 };
enum { MAX_MEMBERS = 3 };

/* Under COMBINE_SUM each member learns what the earlier ones leave unexplained. */
typedef enum combination {
    COMBINE_SUM,
    COMBINE_MEAN,
    COMBINE_MEDIAN,
    COMBINE_MINIMUM,
    COMBINE_MAXIMUM
} combination;

typedef struct architecture {
    const char *name;
    combination combine;
    int member_count;
    unsigned members[MAX_MEMBERS]; /* the encoders of each network that is trained apart */
} architecture;

/* `name` may be NULL, for `ltt`. */
phylonn_status architecture_find(phylonn_context *ctx, const char *name, const architecture **out);

const char *member_name(unsigned encoders);

typedef enum setting {
    LTT_WIDTH,
    LTT_DEPTH,
    GNN_WIDTH,
    GNN_DEPTH,
    DNN_WIDTH,
    DNN_DEPTH,
    LSTM_WIDTH,
    LSTM_DEPTH,
    READOUT_WIDTH,
    DROPOUT,
    POOLING_RATIO,
    POOLED_NODES, /* what the ratio is taken of */
    LINK_WEIGHT,
    ENTROPY_WEIGHT,
    HUBER_DELTA,
    COMPONENTS,
    SETTING_COUNT
} setting;

typedef struct network_design {
    const architecture *architecture;
    bool has_posterior, has_classes; /* with neither, the head gives points */
    bool is_paper;                   /* the published inputs, targets and padding */
    bool is_imported; /* weights of EvoNN, which keep the file's child order and take any size */
    bool reads_age;   /* the training trees' crown ages differed, so the age is an input */
    /* Of the tests for unfamiliar trees. A file of format 1 had none for a complete tree's times,
     * and none for topology. */
    bool lacks_time_test, lacks_shape_test;
    double values[SETTING_COUNT];
    int64_t file_bytes; /* as in parameter_set */
} network_design;

static inline int64_t design_count(const network_design *design, setting which)
{
    return (int64_t)design->values[which];
}

static inline bool design_gives_points(const network_design *design)
{
    return !design->has_posterior && !design->has_classes;
}

static inline bool design_boosts(const network_design *design)
{
    return design->architecture->member_count > 1 && design->architecture->combine == COMBINE_SUM;
}

/* Of all its members. */
unsigned design_encoders(const network_design *design);

/* POOLED_NODES is 0 if it is to be the size of the largest training tree. */
phylonn_status design_from_options(phylonn_context *ctx, const phylonn_train_options *options,
                                   network_design *design);

phylonn_status design_record(phylonn_context *ctx, json_t *metadata, const network_design *design);
phylonn_status design_restore(phylonn_context *ctx, const json_t *metadata, network_design *design);

#endif
