/* The likelihood of a tree under the state-dependent birth-death process, by Taylor series.
 *
 * Two vectors, each with a number for every state, are followed from the present into the past.
 * s is the chance of leaving a sampled descendant. D is the density of the clade that a lineage
 * did leave. With Q as the rates of moves between states, they obey
 *
 *     s' = (lambda - mu - lambda s) s + Q s        D' = (lambda - mu - 2 lambda s) D + Q D.
 *
 * s is the same on all branches, so it is solved once. The steps of that solution are the cells of
 * a mesh. Each branch is then cut into pieces at the edges of the cells.
 *
 * Every number is a vector of STATE_LANES, which holds it for that many points of the parameters.
 * They share the mesh, and so a point's last digits depend on the others in its batch. */
#ifndef PHYLONN_KERNELS_STATES_H
#define PHYLONN_KERNELS_STATES_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_TRAIT_STATES = 8, MOST_HIDDEN_CLASSES = 31 };
enum { MOST_STATES = MOST_TRAIT_STATES * MOST_HIDDEN_CLASSES };
enum { MOST_FLOW_STATES = 5 }; /* The flow needs series of an order that is twice this or more. */
enum { STATE_LANES = 8, MOST_SERIES_ORDER = 16, AGE_BUCKETS = 64 };

typedef double lanes __attribute__((vector_size(STATE_LANES * sizeof(double)), aligned(64)));
typedef int64_t integer_lanes __attribute__((vector_size(sizeof(lanes)), aligned(64)));

/* The rates of a batch. State x * classes + k has the trait state x and the hidden class k. */
typedef struct state_process {
    lanes birth[MOST_STATES];
    lanes stay[MOST_STATES];            /* lambda - mu, less the rates of all moves and jumps */
    lanes landing[MOST_HIDDEN_CLASSES]; /* the rate of jumps to each class, one's own included */
    lanes up, down;                     /* the rates of steps to the next class */
    lanes q[MOST_TRAIT_STATES][MOST_TRAIT_STATES];
    lanes trend;
    int traits, classes;
    bool has_jumps, has_drift, has_trend;
} state_process;

/* How closely the series follow the solutions. */
typedef struct series_accuracy {
    int order;        /* the highest power in a series */
    double tolerance; /* the relative error that a cell may add */
    double reach;     /* a cell's width, times the fastest rate, is at most this */
} series_accuracy;

/* A cell of the mesh. Its series run on each lane's own clock, which the trend speeds up. */
typedef struct state_cell {
    lanes pace; /* the speed of the clock at the cell's start */
    double start, end;
    int coefficient_count; /* how many coefficients of D's equation matter in it */
    /* Bounds that hold throughout the cell, per unit of age: on the terms of the series of D over
     * its start, and on the coefficients of D's equation. */
    double term_bounds[MOST_SERIES_ORDER + 1], coefficient_bounds[MOST_SERIES_ORDER];
    integer_lanes exponents[MOST_TRAIT_STATES + 1]; /* the powers of 2 taken out of the tips' D */
} state_cell;

/* A branch of a binary tree, which has the number of the node at its young end. */
typedef struct state_branch {
    double age, parent_age;
    int32_t node, children[2]; /* a tip's children are -1 */
    int32_t observation;       /* a tip's place in the mesh's `observations` */
    bool is_at_root;           /* its parent is the root */
} state_branch;

/* The mesh for branches that share their chances of being sampled. */
typedef struct state_mesh {
    double sampling[MOST_TRAIT_STATES];
    double oldest, oldest_tip; /* the greatest ages that a branch, and a tip's branch, reach */
    /* The trait states that its tips show. -1 is an unknown state. */
    int observations[MOST_TRAIT_STATES + 1], observation_count;
    /* The caller gives room for `capacity` cells, and for mesh_stride() numbers for each. */
    int64_t capacity;
    state_cell *cells;
    lanes *series;
    /* The results. */
    int64_t count;
    int32_t buckets[AGE_BUCKETS + 1]; /* the cells at evenly spaced ages, where searches start */
    lanes survival[MOST_STATES];      /* s at the oldest age */
} state_mesh;

/* What is remembered of one piece of a branch, so that it can be crossed again backwards. */
typedef struct state_piece {
    lanes step; /* its length on the lanes' clocks */
    const lanes *coefficients;
    int order, coefficient_count;
} state_piece;

/* What is expected along a branch, given all the tips. */
typedef struct branch_events {
    lanes jumps, changes; /* the numbers of jumps, and of changes of the trait */
    lanes jump_chance;    /* the chance of one jump or more */
} branch_events;

/* A pass over a tree. Each array of `lanes` has an entry for every state of each of its items. */
typedef struct state_pass {
    const state_process *process;
    series_accuracy accuracy;
    /* The flow is a faster way up for a process without hidden classes. It needs the whole tree to
     * have one mesh, and leaves true `densities` only for the root's children. */
    bool uses_flow;
    state_mesh *mesh;
    lanes *scratch;          /* room for SCRATCH_SERIES series */
    const int32_t *slots;    /* each node's place in `densities`, or NULL if that is its number */
    lanes *densities;        /* D at the old ends of branches */
    integer_lanes exponents; /* the sum of the powers of 2 that were taken out of them */

    /* The rest is only for descending, which needs `slots` to be NULL. */
    bool wants_events;   /* if not, the `events` are left at 0 */
    state_piece *pieces; /* room for one in each cell */
    lanes *piece_series; /* room for a series in each cell, and one more */
    /* By node. At first, this is the density of all the rest of the tree, at the old end of the
     * branch. It becomes the probability of each state at the young end. */
    lanes *chances;
    lanes *times; /* by node: the time that is expected in each state, on the lanes' clocks */
    branch_events *events;
} state_pass;

enum { SCRATCH_SERIES = 3 };

/* Returns the number of `lanes` in a series. */
static inline int64_t series_size(const state_pass *pass)
{
    return (int64_t)(pass->accuracy.order + 1) * pass->process->traits * pass->process->classes;
}

/* A cell holds the coefficients of D's equation, and then a series of D for each observation.
 * With the flow, it has the room of a series for each state and one more. */
static inline int64_t mesh_stride(const state_pass *pass)
{
    const int64_t series =
        pass->uses_flow ? pass->process->traits + 1 : pass->mesh->observation_count;
    return (1 + series) * series_size(pass);
}

typedef struct state_kernels {
    /* Solves for s and for the tips' D. Returns false if the mesh has too little room. */
    bool (*fill_mesh)(const state_pass *pass);
    /* Computes D at the old end of each branch. Children must come before their parents. */
    void (*ascend)(state_pass *pass, const state_branch *branches, int64_t count);
    /* Takes the branches from the last to the first, and finds their chances, times and events.
     * The caller sets the `chances` of the root's two children. */
    void (*descend)(const state_pass *pass, const state_branch *branches, int64_t count);
} state_kernels;

#endif
