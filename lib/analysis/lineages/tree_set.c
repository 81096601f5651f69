#include "analysis/lineages/tree_set.h"

#include "math/numeric.h"
#include "tree/tip_names.h"

#include <stdlib.h>

enum { USUAL_DRAWS = 300, POOLED_DRAWS = 100, KEPT_DRAWS = 1024, KEPT_POOLED_DRAWS = 128 };

/* A posterior is at an edge if over this share of it lies in the top twentieth of a range. */
#define EDGE_SHARE 0.25

/* Two clades are alike if the tips that both have are this share of those that either has. */
#define LEAST_OVERLAP 0.75

/* A clade's hash is the sum of its tips' hashes, so it does not depend on the tree's shape. */
typedef struct hashed_node {
    uint64_t hash;
    int32_t node;
} hashed_node;

static int compare_hashes(const void *left, const void *right)
{
    const hashed_node *a = left, *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static void hash_clades(const state_tree *tree, hashed_node *hashes)
{
    for (int32_t node = (int32_t)tree->binary.count - 1; node >= 0; node--) {
        const binary_node *own = &tree->binary.nodes[node];
        hashes[node].node = node;
        hashes[node].hash = own->second < 0
                                ? tip_name_hash(phylonn_tree_label(tree->source, own->source))
                                : hashes[node + 1].hash + hashes[own->second].hash;
    }
}

/* `first` has the first tree's hashes in order, and `own` has room for this tree's. */
static void match_tree(const tree_set *set, int index, const hashed_node *first, hashed_node *own)
{
    const state_tree *tree = &set->trees[index];
    const binary_tree *binary = &set->trees[0].binary;
    hash_clades(tree, own);
    for (int32_t node = 0; node < tree->binary.count; node++) {
        const hashed_node *found =
            bsearch(&own[node], first, (size_t)binary->count, sizeof *first, compare_hashes);
        const bool is_real =
            found && tree->binary.nodes[node].source >= 0 && binary->nodes[found->node].source >= 0;
        set->matches[index][node] = is_real ? found->node : -1;
    }
}

static phylonn_status match_trees(phylonn_context *ctx, tree_set *set, hashed_node *hashes)
{
    const int64_t count = set->trees[0].binary.count;
    hash_clades(&set->trees[0], hashes);
    qsort(hashes, (size_t)count, sizeof *hashes, compare_hashes);
    for (int64_t i = 1; i < count; i++)
        if (hashes[i].hash == hashes[i - 1].hash)
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the branches of pooled trees are matched by their tips, so each tip "
                            "needs a name of its own");
    for (int i = 1; i < set->count; i++) {
        RETURN_IF_FAILED(MEM_RESERVE(ctx, set->matches[i], set->trees[i].binary.count));
        match_tree(set, i, hashes, hashes + count);
    }
    return PHYLONN_OK;
}

static void list_nodes(tree_set *set)
{
    const state_tree *tree = &set->trees[0];
    const binary_node *nodes = tree->binary.nodes;
    listed_node *listed = set->listed;
    for (int32_t node = 0, number = 0; node < tree->binary.count; node++) {
        const int32_t above = nodes[node].parent;
        listed[node].number = nodes[node].source < 0 ? -1 : number++;
        listed[node].parent = above >= 0 && nodes[above].source < 0 ? listed[above].parent : above;
    }
    for (int64_t node = tree->binary.count - 1; node >= 0; node--) {
        listed[node].first_tip = nodes[node].source;
        if (nodes[node].second < 0) continue;
        const int32_t left = listed[node + 1].first_tip,
                      right = listed[nodes[node].second].first_tip;
        const int order =
            strcmp(phylonn_tree_label(tree->source, left), phylonn_tree_label(tree->source, right));
        listed[node].first_tip = order <= 0 ? left : right;
    }
}

static phylonn_status fill_member(phylonn_context *ctx, tree_set *set, observation_source from,
                                  int index)
{
    const tree_group *group = set->group;
    clade_data clade = group->clade;
    if (group->species_most) clade.species = species_in_range(group, index, set->count);
    const int64_t shown = index % MIN(group->tree_count, SHOWN_TREES);
    if (shown) {
        clade.tree = group_shown_tree(group, shown)->tree;
        RETURN_IF_FAILED(chronogram_fill(ctx, clade.tree, group->rules->required, &set->ages));
        clade.dated = &set->ages;
        clade.species = MAX(clade.species, set->ages.living);
    }
    return state_tree_fill(ctx, &clade, group->position, from, &set->trees[index]);
}

static void add_remarks(phylonn_context *ctx, tree_set *set)
{
    const state_tree *first = &set->trees[0];
    const sampling_source *sampling = &set->plan->sampling;
    text_add(ctx, &set->remarks, text_string(&set->group->remarks));
    if (set->group->tree_count > SHOWN_TREES) {
        text_begin_remark(ctx, &set->remarks);
        text_printf(ctx, &set->remarks, "%d of the pooled trees, evenly spaced, were analysed",
                    SHOWN_TREES);
    }
    if (sampling->subclade_count && !sampling->has_count && sampling->overall == 0 &&
        first->sampling.zones->row < 0 && first->sampling.zones->own_tips > 0)
        text_add_remark(ctx, &set->remarks,
                        "outside the subclades that were listed, the tree is assumed to be "
                        "complete; if it is not, give the whole clade's total with the option "
                        "species");
    if (!first->states.count) return;
    note_unknown_states(ctx, first->source, &first->binary, &first->states, &set->remarks);
    note_lone_state(ctx, &first->states, &set->remarks);
}

phylonn_status tree_set_open(phylonn_context *ctx, const lineage_plan *plan,
                             const tree_group *group, observation_source from, tree_set *set)
{
    set->plan = plan;
    set->group = group;
    if (!group->clade.tree)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s", text_string(&group->remarks));
    from.sampling = &plan->sampling;
    set->count = (int)MIN(group->member_count, SHOWN_TREES);
    int64_t most_nodes = 0;
    for (int i = 0; i < set->count; i++) {
        RETURN_IF_FAILED(fill_member(ctx, set, from, i));
        most_nodes = MAX(most_nodes, set->trees[i].binary.count);
    }
    RETURN_IF_FAILED(MEM_RESERVE(ctx, set->listed, set->trees[0].binary.count));
    list_nodes(set);
    add_remarks(ctx, set);
    if (group->tree_count == 1) return PHYLONN_OK;
    hashed_node *hashes = mem_alloc(ctx, 2 * most_nodes, sizeof *hashes);
    const phylonn_status status = hashes ? match_trees(ctx, set, hashes) : PHYLONN_ERR_MEMORY;
    mem_free(hashes);
    return status;
}

phylonn_status tree_set_close(phylonn_context *ctx, phylonn_status status, tree_set *set)
{
    if (status == PHYLONN_OK) status = text_status(ctx, &set->remarks);
    if (status == PHYLONN_OK) status = text_status(ctx, &set->text);
    for (int i = 0; i < set->count; i++) {
        state_tree_release(&set->trees[i]);
        mem_free(set->matches[i]);
    }
    mem_free(set->listed);
    mem_free(set->shared_tips);
    chronogram_release(&set->ages);
    text_release(&set->remarks);
    text_release(&set->text);
    return status;
}

double effective_draws(const tree_set *set)
{
    const int64_t asked = set->plan->options.samples;
    if (asked) return (double)asked;
    return MAX(POOLED_DRAWS, (double)USUAL_DRAWS / set->count);
}

int64_t kept_draws(const tree_set *set)
{
    return MAX(KEPT_POOLED_DRAWS, MAX(KEPT_DRAWS, 2 * set->plan->options.samples) / set->count);
}

int64_t followed_draws(const tree_set *set, int64_t usual)
{
    const int64_t wanted = usual * MAX(set->plan->options.samples, USUAL_DRAWS) / USUAL_DRAWS;
    const int64_t each = MAX(usual / 4, wanted / set->count);
    return MIN(parts_of(each, STATE_LANES) * STATE_LANES, kept_draws(set));
}

phylonn_status find_similar_branch(phylonn_context *ctx, tree_set *set, int index, int32_t node,
                                   int32_t *found)
{
    const binary_tree *first = &set->trees[0].binary;
    const binary_node *own = set->trees[index].binary.nodes;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, set->shared_tips, first->count));
    int32_t *shared = set->shared_tips;
    memset(shared, 0, (size_t)first->count * sizeof *shared);
    for (int32_t below = node; below < node + 2 * own[node].tips - 1; below++)
        if (own[below].second < 0 && set->matches[index][below] >= 0)
            shared[set->matches[index][below]] = 1;
    double best = LEAST_OVERLAP;
    *found = -1;
    for (int32_t other = (int32_t)first->count - 1; other > 0; other--) {
        shared[first->nodes[other].parent] += shared[other];
        const double overlap =
            (double)shared[other] / (own[node].tips + first->nodes[other].tips - shared[other]);
        if (first->nodes[other].source < 0 || overlap < best) continue;
        best = overlap;
        *found = other;
    }
    return ctx_poll(ctx);
}

const char *branch_name(phylonn_context *ctx, tree_set *set, int32_t node)
{
    const state_tree *tree = &set->trees[0];
    const binary_node *own = &tree->binary.nodes[node];
    if (own->second < 0) return phylonn_tree_label(tree->source, own->source);
    text_truncate(&set->text, 0);
    const char *names[] = {phylonn_tree_label(tree->source, set->listed[node + 1].first_tip),
                           phylonn_tree_label(tree->source, set->listed[own->second].first_tip)};
    /* The two tips of a cherry are in the file's order, which must not show in its name. */
    const bool swaps = own->tips == 2 && strcmp(names[0], names[1]) > 0;
    name_list_add(ctx, &set->text, names[swaps]);
    name_list_add(ctx, &set->text, names[!swaps]);
    return text_string(&set->text);
}

void add_node_cells(phylonn_context *ctx, const tree_set *set, int32_t node, phylonn_table *rows)
{
    const listed_node *own = &set->listed[node];
    table_add_integer(ctx, rows, own->number);
    table_add_integer(ctx, rows, node ? set->listed[own->parent].number : PHYLONN_MISSING_INTEGER);
}

static void add_last_cells(phylonn_context *ctx, const tree_set *set, int64_t species,
                           status_note standing, phylonn_table *rows)
{
    table_add_integer(ctx, rows, set->group->dated.tips);
    table_add_integer(ctx, rows, species);
    table_add_real(ctx, rows, set->group->dated.crown_age);
    table_add_text(ctx, rows, set->group->name);
    table_add_text(ctx, rows, set->plan->options.unit);
    table_add_status(ctx, rows, standing.status);
    table_add_text(ctx, rows, standing.note);
}

void end_lineage_row(phylonn_context *ctx, tree_set *set, status_note standing, bool is_first,
                     phylonn_table *rows)
{
    text_truncate(&set->text, 0);
    text_add_remark(ctx, &set->text, standing.note);
    if (is_first) text_add_remark(ctx, &set->text, text_string(&set->remarks));
    standing.note = text_string(&set->text);
    const int64_t species = set->group->species_most ? set->group->clade.species
                                                     : llround(set->trees[0].sampling.species);
    add_last_cells(ctx, set, species, standing, rows);
}

static void add_refusal_row(phylonn_context *ctx, const tree_set *set, phylonn_status status,
                            phylonn_table *rows)
{
    static const table_column first[] = {FIRST_LINEAGE_COLUMNS}, last[] = {LAST_LINEAGE_COLUMNS};
    group_begin_row(ctx, rows, set->group);
    for (int64_t c = COUNT_OF(first); c < rows->column_count - COUNT_OF(last); c++) {
        if (rows->columns[c].type == PHYLONN_TEXT) table_add_text(ctx, rows, NULL);
        if (rows->columns[c].type == PHYLONN_REAL) table_add_real(ctx, rows, NAN);
        if (rows->columns[c].type == PHYLONN_INTEGER)
            table_add_integer(ctx, rows, PHYLONN_MISSING_INTEGER);
    }
    const row_status word = status == PHYLONN_ERR_LIMIT ? STATUS_OUT_OF_RANGE : STATUS_FAILED;
    add_last_cells(ctx, set, PHYLONN_MISSING_INTEGER, (status_note){word, ctx->message}, rows);
}

phylonn_status add_refusal_rows(phylonn_context *ctx, const tree_set *set, phylonn_status status,
                                phylonn_table *const *tables, int count)
{
    if (!is_refusal(status)) return status;
    for (int i = 0; i < count; i++)
        if (tables[i]) add_refusal_row(ctx, set, status, tables[i]);
    return PHYLONN_OK;
}

interval add_quantiles(phylonn_context *ctx, const tree_set *set, double *values, int64_t count,
                       phylonn_table *rows)
{
    const double tail = (1 - set->plan->options.level) / 2;
    sort_descending(values, values + count, count);
    table_add_real(ctx, rows, descending_quantile(values, count, 0.5));
    table_add_real(ctx, rows, count > 1 ? descending_quantile(values, count, tail) : (double)NAN);
    table_add_real(ctx, rows,
                   count > 1 ? descending_quantile(values, count, 1 - tail) : (double)NAN);
    return (interval){descending_quantile(values, count, 0.025),
                      descending_quantile(values, count, 0.975)};
}

void weigh_models(const lineage_posterior *posteriors, const double *weights, int count,
                  double *probabilities)
{
    double top = -INFINITY, total = 0;
    for (int m = 0; m < count; m++)
        if (weights[m] > 0) top = fmax(top, posteriors[m].log_marginal);
    for (int m = 0; m < count; m++)
        total += probabilities[m] =
            weights[m] > 0 ? weights[m] * exp(posteriors[m].log_marginal - top) : 0;
    for (int m = 0; m < count; m++) probabilities[m] /= total;
}

bool note_edge(phylonn_context *ctx, const lineage_posterior *posterior, int parameter,
               text_buffer *note)
{
    if (posterior_edge_share(posterior, parameter) <= EDGE_SHARE) return false;
    const prior_axis *axis = &posterior->prior.axes[parameter];
    text_begin_remark(ctx, note);
    const char *name = posterior->model->quantities[parameter].name;
    const double most = axis->high / posterior->problem.tree->crown_age;
    if (same_word(name, "jump"))
        text_printf(ctx, note,
                    "jump is near %.3g, which is the most that the prior allows; rates may change "
                    "too often for each shift to be placed, so trust the rates of the branches "
                    "more than the list of shifts",
                    most);
    else if (name[0] == 'q')
        text_printf(ctx, note,
                    "the trait changes about as often as the prior allows, which is at the rate "
                    "%.3g; to allow more, widen the range of %s with the option range",
                    most, name);
    else if (axis->relative)
        text_add(ctx, note,
                 "extinction is nearly as fast as speciation, which is the most that the prior "
                 "allows; to let the clade decline, give mu a range with the option range");
    else
        text_printf(ctx, note,
                    "%s is near %.3g, which is the most that the prior allows; widen its range "
                    "with the option range",
                    name, most);
    return true;
}

void add_probability(phylonn_context *ctx, text_buffer *text, double probability)
{
    if (probability > 0.99 || probability < 0.01)
        text_add(ctx, text, probability > 0.99 ? "above 0.99" : "below 0.01");
    else
        text_printf(ctx, text, "%.2f", floor(100 * probability) / 100);
}
