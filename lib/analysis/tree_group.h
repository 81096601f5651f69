/* A group is what one result is about: a tree, or a posterior sample of one clade's trees, with a
 * count of species or a range of counts. Each of its members is one tree with one count, and all
 * members are equally likely. */
#ifndef PHYLONN_ANALYSIS_TREE_GROUP_H
#define PHYLONN_ANALYSIS_TREE_GROUP_H

#include "diversification/methods/summaries.h"
#include "diversification/species.h"
#include "run/serializer.h"
#include "table/row_status.h"
#include "tree/formats/reader.h"

/* Says when the trees of a file form one group. POOL_SAMPLES does so if they look like a sample. */
typedef enum pooling_rule { POOL_NEVER, POOL_SAMPLES, POOL_ALWAYS } pooling_rule;

/* What was decided about a group's trees under POOL_SAMPLES, and why. */
typedef enum pooling_finding {
    FOUND_NOTHING,      /* The caller chose, or the file has one tree. */
    FOUND_SAMPLE,       /* They are trees of one clade. */
    FOUND_OTHER_TIPS,   /* The file also holds trees with other tips. */
    FOUND_OTHER_SHAPES, /* They have the same tip names, but are too unlike. */
    FINDING_COUNT
} pooling_finding;

/* How an analysis wants its trees grouped and prepared. */
typedef struct group_rules {
    tree_requirements required;
    bool skips_ages;         /* The trees need not be dated, so no chronogram is made. */
    species_source *species; /* Gives each tree its count. NULL if no clade data are wanted. */
    bool skips_hazards;      /* The remarks leave out what could mislead an estimate. */
    pooling_rule pooling;
    int64_t species_least, species_most; /* A range of counts, if the second is not 0. */
} group_rules;

/* One of the trees that a group holds. */
typedef struct sampled_tree {
    phylonn_tree *tree;        /* NULL if it could not be read. */
    char *fault;               /* Why it could not. */
    char *name;                /* NULL if it has none. */
    int64_t position, ordinal; /* Its place in the file, and among the trees read for the group. */
    int64_t species;
    double crown_age;
} sampled_tree;

typedef struct tree_group {
    const group_rules *rules;
    const char *file, *name; /* Either may be NULL. */
    int64_t position;        /* In the file, from 1. It is 0 for a sample or a faulty file. */
    int64_t ordinal;         /* For a single tree, the number of trees that came before it. */
    int64_t tree_count, member_count;
    int64_t species_least, species_most; /* The range of counts; both are 0 if there is none. */

    /* These describe the tree that stands for the group, which has the median crown age. */
    const phylonn_tree *tree; /* NULL if it could not be read, and `dated.note` then says why. */
    phylonn_tree parsed;      /* The memory that a single tree is parsed into. */
    chronogram dated;
    clade_data clade;    /* It has no tree if the group is refused. */
    text_buffer remarks; /* The repairs and assumptions, or the reason for refusing the group. */

    /* The rest is set only if the group may have several members. */
    sampled_tree *trees; /* The tree that stands for the group comes first. */
    pooling_finding finding;
    bool is_part;        /* Its file holds other trees too. */
    int64_t start, end;  /* It spans the positions after `start`, up to `end`. */
    int64_t burnt;       /* The trees left out as burn-in by default, and not at the user's wish. */
    interval crown_ages; /* The central 95% of its trees' crown ages. */
    char *file_copy, *name_copy;
    int64_t users; /* The number of pointers that keep it alive. */
} tree_group;

typedef struct tree_group_member {
    const tree_group *group;
    int64_t index; /* Its place in the group, from 0. A refused group has one member. */
    int64_t place; /* Its place in its batch. */
    clade_data clade;
} tree_group_member;

static inline bool is_last_member(const tree_group_member *member)
{
    return member->index + 1 == member->group->member_count;
}

/* Creates a group without trees, with the caller as its one user. Leave it even if this fails. */
phylonn_status group_create(phylonn_context *ctx, const group_rules *rules, const char *file,
                            tree_group **out);

/* Sets `*group` to NULL, and frees the group if that was its last user. */
void group_leave(tree_group **group);

/* These free what a group or one of its trees holds, but not the struct itself. */
void group_release(tree_group *group);
void sampled_tree_release(sampled_tree *sampled);

/* Lets a tree stand for the group, and finds its ages, clade data and remarks as the rules ask. If
 * `tree` is NULL, the group is refused for the reason `fault`. */
phylonn_status group_present(phylonn_context *ctx, const phylonn_tree *tree, const char *fault,
                             tree_group *group);

/* Counts the members of a group that has its tree, and finds its range of species. */
phylonn_status group_count_members(phylonn_context *ctx, tree_group *group);

/* Returns the number of species for member `index` of `count`, which together cover the group's
 * range of species evenly. */
int64_t species_in_range(const tree_group *group, int64_t index, int64_t count);

/* Sets the clade of a member that has its group and index. It may point to `ages`. */
phylonn_status member_find_clade(phylonn_context *ctx, chronogram *ages, tree_group_member *member);

/* Returns one of up to SHOWN_TREES trees, spaced evenly through a usable sample, which a figure can
 * show. Number 0 is the tree that stands for the group. */
enum { SHOWN_TREES = 20 };
sampled_tree *group_shown_tree(const tree_group *group, int64_t number);

/* Packs a group, or unpacks one into a new group. Of its trees, only those shown are included. */
void serialize_group(serializer *bytes, tree_group *group);

/* Packs or unpacks a tree, with its labels, columns, name and note. */
void serialize_tree(serializer *bytes, phylonn_tree *tree);

/* The columns with which a row about a clade starts, and those with which a row ends. The
 * assumptions are the options that change a model's numbers without changing its name. */
// clang-format off
#define CLADE_COLUMNS                                                                              \
    {"file", PHYLONN_TEXT}, {"tree", PHYLONN_INTEGER}, {"tips", PHYLONN_INTEGER},                  \
    {"species", PHYLONN_INTEGER}, {"crown_age", PHYLONN_REAL}, {"model", PHYLONN_TEXT}
#define ASSUMPTION_COLUMNS                                                                         \
    {"condition", PHYLONN_TEXT}, {"dependence", PHYLONN_TEXT}, {"start", PHYLONN_TEXT},            \
    {"density", PHYLONN_TEXT}
#define NAME_COLUMN {"name", PHYLONN_TEXT}
#define LAST_LOGLIK_COLUMNS                                                                        \
    {"loglik", PHYLONN_REAL}, {"status", PHYLONN_TEXT}, {"note", PHYLONN_TEXT},                    \
    ASSUMPTION_COLUMNS, NAME_COLUMN
#define RECENT_COLUMN {"recent", PHYLONN_TEXT}
#define UNIT_COLUMN {"unit", PHYLONN_TEXT}
// clang-format on

/* Adds the cells `file` and `tree`, with which every row about a group starts. */
void group_begin_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group);

/* Adds the cells of CLADE_COLUMNS. */
void clade_begin_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group,
                     const char *model);

#endif
