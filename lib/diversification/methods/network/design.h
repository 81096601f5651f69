/* The design of a network: its encoders, the way that they are combined, its head, and their sizes.
 * An encoder turns a tree into numbers, and a head turns those into an answer. */
#ifndef PHYLONN_DIVERSIFICATION_METHODS_NETWORK_DESIGN_H
#define PHYLONN_DIVERSIFICATION_METHODS_NETWORK_DESIGN_H

#include "core/metadata.h"

/* The encoders. A set of them is written as their sum. */
enum { ENCODER_LTT = 1, ENCODER_GNN = 2, ENCODER_DNN = 4, ENCODER_LSTM = 8 };

/* An ensemble's members are networks that are trained separately. */
enum { MAX_MEMBERS = 3 };

/* How an ensemble combines its members' outputs. Under COMBINE_SUM, which is boosting, each member
 * learns what the earlier ones leave unexplained. */
typedef enum combination {
    COMBINE_SUM,
    COMBINE_MEAN,
    COMBINE_MEDIAN,
    COMBINE_MINIMUM,
    COMBINE_MAXIMUM
} combination;

/* One value of the option `architecture`. */
typedef struct architecture {
    const char *name;
    combination combine;
    int member_count;
    unsigned members[MAX_MEMBERS]; /* The encoders of each member. */
} architecture;

/* Finds an architecture by its name, or `ltt` if `name` is NULL. */
phylonn_status architecture_find(phylonn_context *ctx, const char *name, const architecture **out);

/* Returns the name of the architecture that is a single network with these encoders. */
const char *member_name(unsigned encoders);

/* The sizes and other numbers that a design holds. */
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
    POOLED_NODES, /* The number of nodes that the pooling ratio multiplies. */
    LINK_WEIGHT,
    ENTROPY_WEIGHT,
    HUBER_DELTA,
    COMPONENTS,
    SETTING_COUNT
} setting;

/* What a network gives: a number for each parameter, their posterior, or the odds of each model. */
typedef enum head_kind { HEAD_POINT, HEAD_POSTERIOR, HEAD_CLASSES } head_kind;

/* All that decides a network's layers and its loss. */
typedef struct network_design {
    const architecture *architecture;
    head_kind head;
    bool is_paper;    /* It uses the published inputs, targets and padding. */
    bool is_imported; /* Its weights are EvoNN's, which read children in file order, at any size. */
    bool reads_age;   /* The training trees differed in crown age, so the age is an input. */
    bool reads_recent; /* The features of recent splits are inputs. */
    bool is_half;      /* Its file stores the weights in half precision. */
    /* These say which tests for unfamiliar trees it lacks. A file of format 1 has no test of a
     * complete tree's branching times, and no test of topology. */
    bool lacks_time_test, lacks_shape_test;
    double values[SETTING_COUNT];
    int64_t file_bytes; /* The size of its weight file, which bounds the number of weights; or 0. */
} network_design;

/* Returns a setting that is a whole number. */
static inline int64_t design_count(const network_design *design, setting which)
{
    return (int64_t)design->values[which];
}

/* Returns whether the design is an ensemble whose members correct each other. */
static inline bool design_boosts(const network_design *design)
{
    return design->architecture->member_count > 1 && design->architecture->combine == COMBINE_SUM;
}

/* Returns the set of encoders that any of its members has. */
unsigned design_encoders(const network_design *design);

/* Makes the design that the options ask for. It leaves POOLED_NODES at 0 if that is to be the size
 * of the largest training tree. */
phylonn_status design_from_options(phylonn_context *ctx, const phylonn_train_options *options,
                                   network_design *design);

/* Writes a design to a file's metadata. */
phylonn_status design_record(phylonn_context *ctx, json_t *metadata, const network_design *design);

/* Reads a design from a file's metadata. */
phylonn_status design_restore(phylonn_context *ctx, const json_t *metadata, network_design *design);

#endif
