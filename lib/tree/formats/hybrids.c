/* Extended Newick writes a network as a tree in which each hybrid stands once under each of its
 * parents, with a tag such as #H1 at the end of its label (Cardona et al. 2008). */
#include "core/memory.h"
#include "tree/formats/dialects.h"

#include <stdlib.h>

typedef struct tagged_node {
    const char *tag; /* from its '#' */
    bool is_tip, has_name;
} tagged_node;

/* Returns the tag that ends a label, or NULL. Its letters say hybridisation, gene transfer or
 * recombination, and may be left out. */
static const char *find_tag(const char *label)
{
    const char *tag = strrchr(label, '#');
    if (!tag) return NULL;
    const char *number = tag + 1;
    if (strncmp(number, "LGT", 3) == 0)
        number += 3;
    else if (*number == 'H' || *number == 'R')
        number++;
    return *number && !number[strspn(number, "0123456789")] ? tag : NULL;
}

static int compare_tags(const void *left, const void *right)
{
    return strcmp(((const tagged_node *)left)->tag, ((const tagged_node *)right)->tag);
}

/* Returns how many of the `count` nodes with one tag are tips that only point to a hybrid. It is 0
 * if the tag means something else: PAML marks branches with #1, and a sample's name may end in #R1.
 */
static int64_t count_pointers(const tagged_node *nodes, int64_t count)
{
    int64_t tips = 0, nameless_tips = 0;
    for (int64_t i = 0; i < count; i++) {
        tips += nodes[i].is_tip;
        nameless_tips += nodes[i].is_tip && !nodes[i].has_name;
    }
    const bool has_letters = !is_digit(nodes->tag[1]), has_inner_node = tips < count;
    if (has_inner_node) return has_letters || nameless_tips ? tips : 0;
    return has_letters && nameless_tips ? tips - 1 : 0;
}

phylonn_status refuse_hybrids(phylonn_context *ctx, const phylonn_tree *tree)
{
    if (!memchr(text_string(&tree->labels), '#', (size_t)tree->labels.length)) return PHYLONN_OK;
    tagged_node *nodes = mem_alloc(ctx, tree->node_count, sizeof *nodes);
    if (!nodes) return PHYLONN_ERR_MEMORY;
    int64_t count = 0;
    for (int64_t i = 0; i < tree->node_count; i++) {
        const char *label = phylonn_tree_label(tree, i), *tag = find_tag(label);
        if (tag) nodes[count++] = (tagged_node){tag, tree->nodes[i].children == 0, tag > label};
    }
    qsort(nodes, (size_t)count, sizeof *nodes, compare_tags);
    const char *first_tag = NULL;
    long long hybrids = 0, species = tree->tips;
    for (int64_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_tags(&nodes[first], &nodes[end]) == 0) end++;
        const int64_t pointers = count_pointers(nodes + first, end - first);
        if (pointers == 0) continue;
        if (!first_tag) first_tag = nodes[first].tag;
        hybrids++;
        species -= pointers;
    }
    mem_free(nodes);
    if (!first_tag) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                    "this is not a tree but a network of %lld species, with %lld hybrid %s %.40s. "
                    "To keep one parent of each hybrid, run in R: library(ape); "
                    "write.tree(as.phylo(read.evonet('network.nwk')), 'tree.nwk')",
                    species, hybrids, plural(hybrids, "node,", "nodes, such as"), first_tag);
}
