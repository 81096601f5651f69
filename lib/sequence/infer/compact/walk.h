/* A tree as a series of questions: are these two clades sisters?
 *
 * The walk goes up the guide with the clades built so far. At each node it asks about every pair
 * that first meets there, and joins those it is told to; what is left goes on up. No pair is asked
 * about twice, so each unrooted tree has exactly one series of answers, and a tree near the guide
 * takes about one question a leaf. */
#ifndef PHYLONN_SEQUENCE_INFER_COMPACT_WALK_H
#define PHYLONN_SEQUENCE_INFER_COMPACT_WALK_H

#include "sequence/infer/compact/guide.h"
#include "tree/splits.h"

enum { BOTH_SIDES = 2 };

/* A clade that has been built, and has no sister yet. */
typedef struct open_clade {
    uint64_t key;
    int32_t node, size;
    int32_t side; /* the child of the guide's node that it came through, or BOTH_SIDES */
    int32_t refusals, strayed; /* questions answered no, and guide edges passed in company */
    float cost, distance;      /* the evidence against its passing those, and their length */
    float stem;                /* the guide's edge above where it was made */
    height top;
    coverage sites;
    float climbing_chance; /* that of the guide's node where it was made */
} open_clade;

/* Where a node of the tree was made. */
typedef struct origin {
    uint64_t key;
    int32_t guide_node;
} origin;

/* A tree in the making. Zero it before its first use; it can be begun many times. */
typedef struct walk {
    const guide *guide;
    int32_t at;      /* the guide's node */
    int32_t *counts; /* by guide node: the clades that left it; 0 before it is reached */
    /* A stack. Those of this node run from `first` to `end`, and those before `asked` are done. */
    open_clade *clades;
    int32_t first, partner, asked, end;
    leaf_tree tree; /* unrooted once the walk is over, and without lengths */
    origin *origins;
} walk;

/* Starts a walk up the guide, and moves to its first question. */
phylonn_status walk_begin(phylonn_context *ctx, const guide *g, walk *w);
void walk_release(walk *w);

/* Returns whether the tree is finished. Otherwise the walk is asking about clades[asked] and
 * clades[partner]. */
static inline bool walk_is_over(const walk *w)
{
    return w->at == w->guide->count;
}

/* Returns the first clade from `from` on that clades[asked] has yet to meet, or `asked` if there is
 * none. */
int32_t walk_next_partner(const walk *w, int32_t from);

/* Returns whether the answer must be yes, because no other question would be left. */
bool walk_is_forced(const walk *w);

/* Returns whether the pair that is asked about makes a split of this tree. */
bool walk_pair_is_in(const walk *w, const split_set *tree);

/* Returns the split of `tree` that matches the edge above a node of the walk's tree, or NULL. */
const split *walk_edge_in(const walk *w, int32_t node, const split_set *tree);

/* Answers the present question, and moves to the next. */
void walk_answer(walk *w, bool are_sisters);

/* Returns the guide's fit of the edge above a clade that was made at one of its nodes. That is a
 * fit of the guide's own edge, or of a rival, or NULL if there is none. `*owner` gets the node
 * below that edge. */
const edge_belief *guide_belief_in(const guide *g, origin made, const guide_node **owner);

#endif
