#include "sequence/infer/compact/guide.h"

#include "core/memory.h"
#include "sequence/infer/distance/builders.h"
#include "sequence/infer/distance/pairwise.h"
#include "sequence/likelihood/tree_search.h"
#include "tree/splits.h"

/* Past this, balanced minimum evolution would cost more than all the rest. */
enum { MOST_BALANCED = 300 };
enum { MOST_ROUNDS = 30 };

#define MOST_RESIDUES 5e7
#define STARTING_ALPHA 1.5

typedef struct guide_search {
    site_tree p;
    leaf_tree start;
    double alpha, constants[DNA_CONSTANTS];
    double *distances;
    arrangements *found;
    edge_fit *fits;
    double scale;    /* for the lengths of both */
    int32_t *places; /* of the tree's nodes in the guide */
} guide_search;

static phylonn_status start_from_distances(phylonn_context *ctx, const phylonn_alignment *alignment,
                                           guide_search *s)
{
    const int64_t leaves = alignment->count;
    site_partition all = {.site_count = alignment->sites};
    const bool is_dna = alignment->letters == DNA;
    if (is_dna) RETURN_IF_FAILED(estimate_dna_constants(ctx, alignment, s->constants));
    RETURN_IF_FAILED(substitution_from_constants(ctx, is_dna ? s->constants : lg_constants,
                                                 state_count(alignment->letters), &all.model));
    RETURN_IF_FAILED(pairwise_distances(ctx, alignment, &all.model, STARTING_ALPHA, s->distances));
    RETURN_IF_FAILED(leaves <= MOST_BALANCED
                         ? minimise_evolution(ctx, s->distances, leaves, &s->start)
                         : join_neighbours(ctx, s->distances, leaves, true, &s->start));
    for (int32_t i = 0; i + 1 < s->start.count; i++) {
        double *length = &s->start.nodes[i].length;
        *length = fmin(fmax(*length, 0.3 / (double)alignment->sites), MOST_EDGE / 3);
    }
    return site_tree_open(ctx, alignment, &all, &s->start, &s->p);
}

/* Returns the posterior of an edge's length, as a normal that is cut off at 0. Far into its tail it
 * is an exponential. */
static edge_belief believe(edge_fit fit, double scale, const guide *g)
{
    fit = (edge_fit){fit.length * scale, 0, fit.slope / scale, fit.information / (scale * scale)};
    const double decline = 1 / (fit.length + g->length / (float)g->count),
                 information = fmax(fit.information, decline * decline / 4),
                 spread = 1 / sqrt(information), pull = (fit.slope - decline) * spread,
                 z = fit.length / spread + pull;
    double log_width = (pull * pull - z * z) / 2 - log(fabs(z)), mean = 1 / -z, deviation = mean;
    if (z > -8) {
        const double mass = erfc(-z / sqrt(2)) / 2, ratio = exp(-z * z / 2) / sqrt(2 * M_PI) / mass;
        log_width = log(sqrt(2 * M_PI) * mass) + pull * pull / 2;
        mean = z + ratio;
        deviation = sqrt(1 - ratio * mean);
    }
    return (edge_belief){
        (float)fit.length, (float)(mean * spread), (float)(deviation * spread), 0,
        (float)(log_width + log(spread) - log1p(fit.length * (float)g->count / g->length))};
}

static void describe_rivals(const guide_search *s, int32_t node, guide *g)
{
    const arrangements *found = &s->found[node];
    guide_node *to = &g->nodes[s->places[node]];
    const float own = believe(found->fits[0], s->scale, g).evidence;
    for (int i = 0; i < 2; i++) {
        const int child = s->places[found->children[i]] == to->children[1] ? 1 : 0;
        edge_belief *rival = &to->rivals[child];
        *rival = believe(found->fits[i + 1], s->scale, g);
        rival->likelihood =
            (float)(found->fits[i + 1].log_likelihood - found->fits[0].log_likelihood);
        rival->evidence += rival->likelihood - own;
    }
}

/* Copies the search's tree into the guide. Its preorder, reversed, is a postorder. */
static void copy_shape(guide_search *s, guide *g)
{
    unrooted *tree = &s->p.tree;
    unrooted_list(tree, s->p.first);
    g->first = s->p.first;
    g->length = g->total_variance = 0;
    s->places[g->first] = -1;
    for (int32_t i = 0; i < g->count; i++) {
        const visit at = tree->order[i];
        const bool is_leaf = at.node < tree->leaves;
        s->places[at.node] = g->count - 1 - i;
        g->nodes[s->places[at.node]] = (guide_node){
            .key = is_leaf ? leaf_key(at.node) : 0,
            .leaf = is_leaf ? at.node : -1,
            .parent = s->places[at.from],
            .sister = -1,
            .children = {-1, -1},
            .size = is_leaf,
            .edge.best = (float)unrooted_length(tree, at.node, at.from),
        };
        g->length += g->nodes[s->places[at.node]].edge.best;
    }
    for (int32_t i = 0; i + 1 < g->count; i++) {
        guide_node *node = &g->nodes[i], *parent = &g->nodes[node->parent];
        parent->key ^= node->key;
        parent->size += node->size;
        node->sister = parent->children[0];
        parent->children[node->sister >= 0] = i;
        if (node->sister >= 0) g->nodes[node->sister].sister = i;
    }
}

static void describe_edges(const guide_search *s, guide *g)
{
    for (int32_t node = 0; node < s->p.tree.count; node++) {
        if (node == g->first) continue;
        guide_node *to = &g->nodes[s->places[node]];
        to->edge = believe(s->fits[node], s->scale, g);
        to->edge.evidence = 0;
        g->total_variance += to->edge.deviation * to->edge.deviation;
        if (to->leaf < 0 && to->parent >= 0) describe_rivals(s, node, g);
    }
}

static float unfitness_as_root(const guide_node *node)
{
    return (float)node->size * expf(-8 * covered_share(node->inside));
}

/* Returns the leaf to hang the guide from. The way leads down from the midpoint to the smaller
 * side, so that few edges hang upside down; but not to a fragment, whose own place is in doubt. */
static int32_t leaf_near_midpoint(const guide *g)
{
    const guide_node *node = g->nodes;
    while (!node->is_midpoint) node++;
    if (node->parent < 0) return g->first;
    while (node->leaf < 0) {
        const guide_node *left = &g->nodes[node->children[0]],
                         *right = &g->nodes[node->children[1]];
        node = unfitness_as_root(left) <= unfitness_as_root(right) ? left : right;
    }
    return node->leaf;
}

/* Refits the model until a round moves the gamma's shape and the total length by little against
 * their errors. The two lie on a ridge where sites saturate, so there it takes many rounds. */
static phylonn_status settle_model(phylonn_context *ctx, guide_search *s)
{
    site_tree *p = &s->p;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double alpha = s->alpha, total = unrooted_total(&p->tree);
        if (p->sites.model.states == BASE_STATES)
            RETURN_IF_FAILED(fit_exchange_rates(ctx, p, s->constants));
        if (round > 0) RETURN_IF_FAILED(site_tree_fit_lengths(ctx, p, NULL));
        RETURN_IF_FAILED(fit_site_rates(ctx, p, &s->alpha));
        const double change =
            fabs(log(s->alpha / alpha)) / 2 + fabs(log(unrooted_total(&p->tree) / total));
        if (change * sqrt(p->sites.known_sites) < (round ? 0.5 : 1.5)) break;
    }
    return PHYLONN_OK;
}

static phylonn_status search(phylonn_context *ctx, const phylonn_alignment *alignment,
                             guide_search *s, guide *g)
{
    s->alpha = 1;
    RETURN_IF_FAILED(start_from_distances(ctx, alignment, s));
    g->sites = (float)s->p.sites.known_sites;
    ctx_begin_stage(ctx, "searching for a tree", 2);
    RETURN_IF_FAILED(fit_site_rates(ctx, &s->p, &s->alpha));
    RETURN_IF_FAILED(search_interchanges(ctx, &s->p, 10, s->found));
    RETURN_IF_FAILED(ctx_report(ctx, 1));
    copy_shape(s, g);
    RETURN_IF_FAILED(guide_find_heights(ctx, g));
    guide_find_coverage(alignment, g);
    s->p.first = leaf_near_midpoint(g);
    RETURN_IF_FAILED(settle_model(ctx, s));
    const double total = unrooted_total(&s->p.tree);
    RETURN_IF_FAILED(search_interchanges(ctx, &s->p, 20, s->found));
    RETURN_IF_FAILED(site_tree_fit_lengths(ctx, &s->p, s->fits));
    s->scale = fmin(fmax(total / unrooted_total(&s->p.tree), 0.8), 1.25);
    unrooted_scale(&s->p.tree, s->scale);
    g->alpha = (float)s->alpha;
    copy_shape(s, g);
    describe_edges(s, g);
    guide_find_coverage(alignment, g);
    guide_find_placements(g);
    return guide_find_heights(ctx, g);
}

phylonn_status guide_check_size(phylonn_context *ctx, alphabet letters, int64_t leaves,
                                int64_t sites)
{
    const double most = letters == DNA ? 2 * MOST_RESIDUES : MOST_RESIDUES;
    if ((double)(leaves + SPARE_VECTORS) * (double)sites <= most) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                    "an alignment of %lld sequences can have up to %.0f sites, but this one has "
                    "%lld; use the method bme or bionj",
                    (long long)leaves, floor(most / (double)(leaves + SPARE_VECTORS)),
                    (long long)sites);
}

phylonn_status guide_build(phylonn_context *ctx, const phylonn_alignment *alignment, guide *out)
{
    const int64_t leaves = alignment->count, nodes = 2 * leaves - 2;
    RETURN_IF_FAILED(guide_check_size(ctx, alignment->letters, leaves, alignment->sites));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->nodes, nodes));
    out->leaves = (int32_t)leaves;
    out->count = (int32_t)nodes - 1;
    guide_search s = {.distances = mem_alloc(ctx, leaves * leaves, sizeof(double)),
                      .found = mem_alloc(ctx, nodes, sizeof(arrangements)),
                      .fits = mem_alloc(ctx, nodes, sizeof(edge_fit)),
                      .places = mem_alloc(ctx, nodes, sizeof(int32_t))};
    phylonn_status status = s.distances && s.found && s.fits && s.places
                                ? search(ctx, alignment, &s, out)
                                : PHYLONN_ERR_MEMORY;
    site_tree_release(&s.p);
    leaf_tree_release(&s.start);
    mem_free(s.distances);
    mem_free(s.found);
    mem_free(s.fits);
    mem_free(s.places);
    return status;
}
