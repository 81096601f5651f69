/* Speciation that depends on a trait with the states 0 and 1, without extinction. A lineage in
 * state i splits at the rate lambda_i, and changes to the other state j at the rate q_ij. At a
 * split, one daughter changes state with the probability jump_i. The first lineage is in state 1
 * with the probability `root`. It is the model of Maddison et al. (2007) with jumps and without
 * extinction. */
#include "diversification/models/likelihood.h"
#include "diversification/models/simulation.h"

enum { LAMBDA0, LAMBDA1, Q01, Q10, JUMP0, JUMP1, ROOT, PARAMETERS };

static const char *validate(UNUSED const phylonn_model *model, const double *p)
{
    return p[LAMBDA0] > 0 && p[LAMBDA1] > 0 ? NULL : "lambda0 and lambda1 must be above 0";
}

/* ---- The simulator. ---- */

/* Adds a daughter to a lineage. Either of the two may jump to the other state. */
static phylonn_status speciate(phylonn_context *ctx, simulation *run, int32_t parent, double age)
{
    RETURN_IF_FAILED(lineage_add(ctx, run, parent, age));
    lineage *pair[] = {&run->lineages[parent], &run->lineages[run->lineage_count - 1]};
    const int state = pair[1]->state = pair[0]->state;
    if (random_uniform(&run->random) < run->parameters[JUMP0 + state])
        pair[random_below(&run->random, 2)]->state = 1 - state;
    return PHYLONN_OK;
}

/* Lineages are independent, so each in turn is followed from its birth to the present. */
static phylonn_status simulate(phylonn_context *ctx, simulation *run)
{
    const double *p = run->parameters;
    const int64_t most = run->max_species ? run->max_species : MAX_LIVING;
    run->lineage_count = 0;
    RETURN_IF_FAILED(lineage_add(ctx, run, -1, 1));
    run->lineages[0].state = random_uniform(&run->random) < p[ROOT];
    RETURN_IF_FAILED(speciate(ctx, run, 0, 1));
    for (int32_t i = 0; i < run->lineage_count; i++) {
        run->lineages[i].is_tip = true;
        for (double age = run->lineages[i].born;; run->work++) {
            if (run->lineage_count > most) return simulation_exploded(ctx, most);
            if (run->work > MAX_RUN_EVENTS) return simulation_too_long(ctx);
            const int state = run->lineages[i].state;
            const double total = p[LAMBDA0 + state] + p[Q01 + state];
            age -= random_exponential(&run->random, &run->exponential) / total;
            if (age <= 0) break;
            if (total * random_uniform(&run->random) < p[Q01 + state])
                run->lineages[i].state = 1 - state;
            else
                RETURN_IF_FAILED(speciate(ctx, run, i, age));
        }
    }
    run->is_accepted = simulation_admits(run, run->lineage_count);
    return run->is_accepted ? lineages_to_genealogy(ctx, run) : PHYLONN_OK;
}

/* ---- The likelihood. ---- */

/* The chances of all that descends from a node, given each state just above the node, and given
 * each state at the top of its branch. Both are scaled, so that they cannot underflow. */
typedef struct node_chances {
    double at_node[2], at_top[2];
    int children_seen;
} node_chances;

typedef struct trait_workspace {
    node_chances *nodes;
} trait_workspace;

static void release_workspace(void *contents)
{
    mem_free(((trait_workspace *)contents)->nodes);
}

/* Carries a node's chances up a branch on which no split happens, by the exponential of a 2 x 2
 * matrix. Returns the log of the factor that was taken out of them. */
static double climb_branch(const double *p, double length, node_chances *node)
{
    const double leave[] = {p[LAMBDA0] + p[Q01], p[LAMBDA1] + p[Q10]};
    const double tilt = (leave[1] - leave[0]) / 2, gap = sqrt(tilt * tilt + p[Q01] * p[Q10]);
    const double odd = gap > 0 ? -expm1(-2 * gap * length) / (2 * gap) : length;
    const double even = 1 - gap * odd, *below = node->at_node;
    const double top[] = {fmax(even + tilt * odd, 0) * below[0] + p[Q01] * odd * below[1],
                          fmax(even - tilt * odd, 0) * below[1] + p[Q10] * odd * below[0]};
    const double sum = top[0] + top[1];
    for (int state = 0; state < 2; state++) node->at_top[state] = sum > 0 ? top[state] / sum : 0;
    return log(sum) + (gap - (leave[0] + leave[1]) / 2) * length;
}

/* Gives a parent the chances of one more child. The second child completes a split, whose rate
 * counts unless the process is known to start with it. */
static void add_child(const double *p, const double *child, bool counts_rate, node_chances *parent)
{
    const double sister[] = {parent->at_node[0], parent->at_node[1]};
    const double mixed = (sister[0] * child[1] + sister[1] * child[0]) / 2;
    for (int state = 0; state < 2; state++) {
        const double jump = p[JUMP0 + state], rate = counts_rate ? p[LAMBDA0 + state] : 1;
        const double split = rate * ((1 - jump) * sister[state] * child[state] + jump * mixed);
        parent->at_node[state] = parent->children_seen ? split : child[state];
    }
    parent->children_seen++;
}

/* Felsenstein's pruning. Nodes are in preorder, so a backward pass meets children before parents.
 */
static phylonn_status log_likelihood(phylonn_context *ctx, likelihood *data, const double *p,
                                     double *value)
{
    const phylonn_tree *tree = data->clade.tree;
    const chronogram *dated = data->clade.dated;
    const bool from_stem = data->founders == 1;
    if (data->condition == GIVEN_SIZE)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "trait cannot be conditioned on the size");
    RETURN_IF_FAILED(
        lazy_block_open(ctx, &data->workspace, sizeof(trait_workspace), release_workspace));
    trait_workspace *workspace = data->workspace.contents;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, workspace->nodes, tree->node_count));
    node_chances *nodes = workspace->nodes;
    for (int64_t i = 0; i < tree->node_count; i++) /* A tip without a state allows both. */
        nodes[i] = (node_chances){.at_node = {data->states[i] != 1, data->states[i] != 0}};
    *value = 0;
    for (int64_t i = tree->node_count - 1; i > dated->crown; i--) {
        const int64_t parent = tree->nodes[i].parent;
        *value += climb_branch(p, (dated->node_ages[parent] - dated->node_ages[i]) / data->unit,
                               &nodes[i]);
        add_child(p, nodes[i].at_top, from_stem || parent != dated->crown, &nodes[parent]);
    }
    node_chances *crown = &nodes[dated->crown];
    *value += climb_branch(p, 1 - dated->node_ages[dated->crown] / data->unit, crown);
    *value += log((1 - p[ROOT]) * crown->at_top[0] + p[ROOT] * crown->at_top[1]);
    data->work += 60 * NANOSECOND * (double)tree->node_count;
    return PHYLONN_OK;
}

/* The result for each split is the support that its own descendants give to state 1. */
static phylonn_status node_values(phylonn_context *ctx, likelihood *data, const double *p,
                                  double *values)
{
    double loglik;
    RETURN_IF_FAILED(log_likelihood(ctx, data, p, &loglik));
    const node_chances *nodes = ((const trait_workspace *)data->workspace.contents)->nodes;
    for (int64_t i = data->clade.dated->crown; i < data->clade.tree->node_count; i++)
        if (nodes[i].children_seen == 2)
            values[i] = nodes[i].at_node[1] / (nodes[i].at_node[0] + nodes[i].at_node[1]);
    return PHYLONN_OK;
}

/* ---- Where to search: rates by their logarithms, and probabilities as they are. ---- */

static void starts(UNUSED const search_frame *frame, search_hints hints, start_list *list)
{
    ADD_START(list, hints.yule, hints.yule, 1, 1, 0.1, 0.1, 0.5);
}

#define PROBABILITY_AXIS                                                                           \
    {                                                                                              \
        AS_IT_IS, 0, 1, 0.1, 0, 1                                                                  \
    }

static const search_space search = {
    .axes = {SPECIATION_AXIS, SPECIATION_AXIS, SPECIATION_AXIS, SPECIATION_AXIS, PROBABILITY_AXIS,
             PROBABILITY_AXIS, PROBABILITY_AXIS},
    .starts = starts,
};

/* ---- The class. ---- */

static const quantity quantities[PARAMETERS] = {
    {"lambda0", KIND_SPECIATION, 0}, {"lambda1", KIND_SPECIATION, 0},
    {"q01", KIND_TRANSITION, 0},     {"q10", KIND_TRANSITION, 0},
    {"jump0", KIND_PROBABILITY, 0},  {"jump1", KIND_PROBABILITY, 0},
    {"root", KIND_PROBABILITY, 0},
};

const model_class trait_model = {
    .name = "trait",
    .title = "trait-dependent speciation",
    .citation = "Maddison et al. 2007",
    .reference = "Maddison WP, Midford PE, Otto SP (2007) Estimating a binary character's effect "
                 "on speciation and extinction. <i>Systematic Biology</i> 56:701&ndash;710",
    .colour = "#56B4E9",
    .quantities = quantities,
    .parameter_count = PARAMETERS,
    .priors[PRIOR_WIDE] = {.axes = {{.scale = SCALE_LOG, .low = 1, .high = 8},
                                    {.scale = SCALE_LOG, .low = 1, .high = 8},
                                    {.scale = SCALE_LOG, .low = 0.1, .high = 5},
                                    {.scale = SCALE_LOG, .low = 0.1, .high = 5},
                                    {.high = 0.5},
                                    {.high = 0.5},
                                    {.high = 1}},
                           .min_tips = 5,
                           .max_species = 10000,
                           .min_sampling = 1},
    .needs = DATA_TOPOLOGY | DATA_STATES,
    .state_count = 2,
    .validate = validate,
    .simulate = simulate,
    .log_likelihood = log_likelihood,
    .search = &search,
    .node_values = node_values,
    .node_quantity = {"state1", KIND_PROBABILITY, 0},
};
