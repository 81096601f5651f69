/* A dated tree with coloured branches. It is drawn from left to right, or as a fan around its root.
 * A clade that is too thin to be seen becomes one stroke, which keeps the figure small. */
#ifndef PHYLONN_FIGURE_TREE_DRAWING_H
#define PHYLONN_FIGURE_TREE_DRAWING_H

#include "figure/panel.h"
#include "figure/units.h"

/* A larger tree is drawn without the names of its tips. */
enum { MOST_NAMED_TIPS = 160 };

/* A node, with the branch above it. The fields that the caller does not set start as zeros. */
typedef struct drawn_node {
    int64_t parent; /* It comes before its children. The root is first, and has -1. */
    double age;
    const char *name; /* That of a tip, or NULL. */
    int shade;        /* The place of the branch's colour among the shades. */
    bool stands_out;  /* The branch is not merged with others, however thin its clade is. */
    /* place_tree() sets the rest. */
    bool is_split, is_merged;
    int64_t tips, first_tip; /* The tips are counted from 0, in the order of the figure. */
    double place;            /* Its position among the tips. Tip 0 is at 0.5. */
    int64_t longest;         /* The node of the longest branch that descends from it, or 0. */
} drawn_node;

typedef struct branch_shade {
    char colour[sizeof INK];
    double weight; /* A multiple of the width of a thin line. */
} branch_shade;

typedef struct tree_drawing {
    drawn_node *nodes; /* There are at least two. */
    int64_t count;
    bool may_be_fan; /* A tree with many tips is then drawn as a fan. */
    /* place_tree() sets the rest. */
    bool is_fan;
    panel on;          /* The box of the branches, with the axis of ages. */
    double row;        /* The distance between two tips. */
    double name_width; /* It is 0 if the tips are not named. */
} tree_drawing;

/* Lays a tree out from `top` down, and leaves `spare` free on its right. Returns its height with
 * that of its axis. `age_label` must last until the tree is drawn. */
double place_tree(drawing *d, tree_drawing *tree, double top, double spare, const char *age_label);

/* Returns the point of the figure that has this age, and this place among the tips. */
figure_point tree_point(const tree_drawing *tree, double age, double place);

/* Returns the point in the free ring around a fan that has this place among the tips. */
figure_point beside_fan(const tree_drawing *tree, double place);

/* Draws the axis, the branches, and the names of the tips. Later shades lie over earlier ones. */
void draw_tree(const tree_drawing *tree, const branch_shade *shades, int count);

/* Returns a tip's name with spaces for its underscores. A long name is cut between characters. */
phrase readable_name(const char *name);

#endif
