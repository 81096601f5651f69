/* A plain solver of the state-dependent process, which shares no code with the library's.
 *
 * It spells out the matrix of moves, and takes short Runge-Kutta steps along each branch in true
 * time. What happened along a branch is found by marking it, and solving the whole tree again. */
#ifndef PHYLONN_TESTS_ORACLES_PLAIN_STATES_H
#define PHYLONN_TESTS_ORACLES_PLAIN_STATES_H

#include "diversification/lineages/engine.h"

enum { MOST_PLAIN_STATES = 24, MOST_PLAIN_NODES = 20 };

/* What is counted on the marked branch. */
typedef enum plain_mark {
    MARK_NOTHING,
    MARK_STATE,   /* The node at its young end is in the marked state. */
    MARK_TIME,    /* The time in the marked state, on the clock that the trend speeds up. */
    MARK_JUMPS,   /* The jumps to another class. */
    MARK_CHANGES, /* The changes of the trait. */
    MARK_NO_JUMP, /* There is no jump to another class. */
} plain_mark;

/* Times are in the tree's own unit. */
typedef struct plain_process {
    const phylonn_tree *tree;
    const int *states;                           /* By node. It is -1 for an unknown state. */
    const double (*sampling)[MOST_TRAIT_STATES]; /* By node, for the branch above it. */
    state_grid grid;
    state_rates rates;
    root_rule root;
    /* If this is not NULL, it gives the speciation rate of a single state at each age. */
    double (*lambda_at)(const void *user, double age);
    const void *user;
    double longest_step;
} plain_process;

double plain_states_loglik(const plain_process *process);

/* Returns the mean of what is marked, given all the tips. A node may have more than two children,
 * and only MARK_STATE suits the root. */
double plain_states_expect(const plain_process *process, plain_mark mark, int64_t node, int state);

#endif
