#include "diversification/lineages/sampling.h"

#include "core/memory.h"
#include "core/number.h"
#include "diversification/species.h"
#include "table/cell.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_SAMPLING 1e-6

static phylonn_status read_subclade(phylonn_context *ctx, const phylonn_table *table, int64_t row,
                                    const int64_t columns[3], subclade *out)
{
    out->species = out->sampling = NAN;
    if (columns[1] >= 0) RETURN_IF_FAILED(table_number(ctx, table, row, columns[1], &out->species));
    if (columns[2] >= 0 && isnan(out->species))
        RETURN_IF_FAILED(table_number(ctx, table, row, columns[2], &out->sampling));
    const char *tips = phylonn_table_text(table, row, columns[0]);
    if (!tips)
        ctx_set_message(ctx, "this row names no subclade; give one tip, or two with a comma");
    else if (!(out->species >= 1 && out->species <= 1e12) &&
             !(out->sampling >= LEAST_SAMPLING && out->sampling <= 1))
        ctx_set_message(ctx, "a subclade needs a number of species that is at least 1, or a "
                             "share of them that is above 0 and at most 1");
    else
        return name_list_parse(ctx, "clade_species", tips, &out->tips);
    return table_blame_row(ctx, table, row);
}

static phylonn_status read_subclades(phylonn_context *ctx, sampling_source *source)
{
    const phylonn_table *table = source->table;
    int64_t columns[3];
    RETURN_IF_FAILED(table_column_named(ctx, table, "clade", &columns[0]));
    RETURN_IF_FAILED(species_column(ctx, table, &columns[1]));
    RETURN_IF_FAILED(table_column_named(ctx, table, "sampling", &columns[2]));
    if (columns[0] < 0 || (columns[1] < 0 && columns[2] < 0))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s: a table of subclades needs a column `clade`, and a column `species` "
                        "or `sampling`",
                        table_origin(table));
    source->subclades = mem_zeroed(ctx, phylonn_table_rows(table) + 1, sizeof *source->subclades);
    if (!source->subclades) return PHYLONN_ERR_MEMORY;
    source->subclade_count = phylonn_table_rows(table);
    for (int64_t row = 0; row < source->subclade_count; row++)
        RETURN_IF_FAILED(read_subclade(ctx, table, row, columns, &source->subclades[row]));
    return PHYLONN_OK;
}

/* Copies a stretch of text without the blanks around it, cut to fit. */
static void copy_trimmed(const char *start, const char *end, char out[STATE_NAME_SIZE])
{
    while (start < end && is_blank(*start)) start++;
    while (end > start && is_blank(end[-1])) end--;
    const size_t length = MIN((size_t)(end - start), (size_t)STATE_NAME_SIZE - 1);
    memcpy(out, start, length);
    out[length] = '\0';
}

/* Reads a list such as A=120,B=300. A state's name ends at the last `=` before its number, so it
 * may be like `red, black` or `2n=46`. */
static phylonn_status read_state_values(phylonn_context *ctx, const char *list,
                                        sampling_source *source)
{
    const bool counts = source->counts_states;
    while (*list) {
        const char *mark = list + strcspn(list, "="), *end = mark + strcspn(mark, ",");
        for (const char *at = mark; at < end; at++) mark = *at == '=' ? at : mark;
        char name[STATE_NAME_SIZE], digits[STATE_NAME_SIZE];
        copy_trimmed(list, mark, name);
        copy_trimmed(mark + (*mark != '\0'), end, digits);
        double value;
        if (!number_parse(digits, &value) || !(value >= LEAST_SAMPLING) ||
            value > (counts ? 1e12 : 1) || source->state_count == MOST_TRAIT_STATES)
            return ctx_fail(
                ctx, PHYLONN_ERR_ARGUMENT,
                "cannot read '%.100s': write the option %s like %s, for up to %d states", list,
                counts ? "state_species" : "state_sampling", counts ? "A=120,B=300" : "A=0.4,B=0.8",
                MOST_TRAIT_STATES);
        char *own = source->state_names[source->state_count];
        normalise_state(name, own);
        for (int earlier = 0; earlier < source->state_count; earlier++)
            if (same_word(source->state_names[earlier], own))
                return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                                "the option %s gives the state '%s' twice; keep one value",
                                counts ? "state_species" : "state_sampling", own);
        source->state_values[source->state_count++] = value;
        list = end + (*end != '\0');
    }
    return PHYLONN_OK;
}

phylonn_status sampling_source_open(phylonn_context *ctx, sampling_options options,
                                    sampling_source *source)
{
    *source = (sampling_source){.overall = options.sampling,
                                .has_count = options.has_count,
                                .table = options.clade_species,
                                .counts_states = options.state_species != NULL};
    const char *by_state = options.state_species ? options.state_species : options.state_sampling;
    if (!by_state) return source->table ? read_subclades(ctx, source) : PHYLONN_OK;
    if (source->table || options.sampling > 0 || options.has_count ||
        (options.state_species && options.state_sampling))
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "the option state_species or state_sampling says how all the species were "
                        "sampled, so give only one, and leave out species, sampling and "
                        "clade_species");
    return read_state_values(ctx, by_state, source);
}

void sampling_source_release(sampling_source *source)
{
    for (int64_t i = 0; i < source->subclade_count; i++) {
        text_release(&source->subclades[i].tips.text);
        mem_free((const void *)source->subclades[i].tips.names);
    }
    mem_free(source->subclades);
}

void tree_sampling_release(tree_sampling *sampling)
{
    mem_free(sampling->zones);
    mem_free(sampling->zone_of);
}

/* Taxonomies differ, so a count may be a little below the tips, as species_of_tree() allows. */
static bool is_too_few(double species, double tips)
{
    return tips - species > fmax(2, tips / 10);
}

static phylonn_status sample_by_state(phylonn_context *ctx, const sampling_source *source,
                                      const tip_states *states, int64_t tips, tree_sampling *out)
{
    out->species = 0;
    if (source->counts_states && source->state_count > states->count)
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the option state_species counts the species of %d states, but the tips "
                        "have only %d; every state needs at least one tip",
                        source->state_count, states->count);
    for (int x = 0; x < states->count; x++) {
        int given = 0;
        while (given < source->state_count &&
               !same_word(source->state_names[given], states->names[x]))
            given++;
        if (given == source->state_count)
            return ctx_fail(
                ctx, PHYLONN_ERR_FORMAT,
                "the option %s has no value for the state '%s'; give one for each state",
                source->counts_states ? "state_species" : "state_sampling", states->names[x]);
        /* The tips of unknown state are shared out in proportion to the known ones. */
        const double sampled =
            (double)states->tips[x] * (double)tips / (double)(tips - states->unknown);
        const double value = source->state_values[given];
        if (source->counts_states && is_too_few(value, (double)states->tips[x]))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "%lld tips have the state '%s', but it is said to have only %g species",
                            (long long)states->tips[x], states->names[x], value);
        const double chance = source->counts_states ? sampled / value : value;
        out->zones->chances[x] = fmin(fmax(chance, LEAST_SAMPLING), 1);
        out->species += sampled / out->zones->chances[x];
    }
    return PHYLONN_OK;
}

/* The name comes first, so that compare_tip_names() can order these. */
typedef struct named_tip {
    const char *name;
    int32_t node;
} named_tip;

static const named_tip *find_tip(const named_tip *tips, int64_t count, const char *name)
{
    return bsearch((const void *)&name, tips, (size_t)count, sizeof *tips, compare_tip_names);
}

/* Finds the common ancestor of a subclade's tips. In a polytomy, that is the whole polytomy. */
static phylonn_status find_top(phylonn_context *ctx, const sampling_source *source, int64_t row,
                               const binary_tree *binary, const named_tip *tips, int32_t *top)
{
    const phylonn_table *table = source->table;
    const char *row_name = *table->columns[0].name ? NULL : phylonn_table_text(table, row, 0);
    if (row_name && !is_whole_number(row_name) && find_tip(tips, binary->tips, row_name)) {
        ctx_set_message(ctx, "put the tips of a subclade in one cell, with quotes around them");
        return table_blame_row(ctx, table, row);
    }
    const name_list *names = &source->subclades[row].tips;
    int32_t first = INT32_MAX, last = 0;
    for (int64_t i = 0; i < names->count; i++) {
        const named_tip *tip = find_tip(tips, binary->tips, names->names[i]);
        if (!tip) {
            ctx_set_message(ctx,
                            "no tip is named '%.200s'; name a subclade by its only tip, or by two "
                            "tips with a comma between them",
                            names->names[i]);
            return table_blame_row(ctx, table, row);
        }
        first = MIN(first, tip->node);
        last = MAX(last, tip->node);
    }
    for (*top = last; *top > first || binary->nodes[*top].source < 0;)
        *top = binary->nodes[*top].parent;
    return PHYLONN_OK;
}

/* Leaves in `zone_of` the row of the subclade that starts at each node, or -1. */
static phylonn_status mark_tops(phylonn_context *ctx, const sampling_source *source,
                                const phylonn_tree *tree, const binary_tree *binary,
                                named_tip *tips, int32_t *rows)
{
    int64_t count = 0;
    for (int32_t node = 0; node < binary->count; node++)
        if (binary->nodes[node].second < 0)
            tips[count++] = (named_tip){phylonn_tree_label(tree, binary->nodes[node].source), node};
    qsort(tips, (size_t)count, sizeof *tips, compare_tip_names);
    for (int32_t row = 0; row < source->subclade_count; row++) {
        int32_t top = 0;
        RETURN_IF_FAILED(find_top(ctx, source, row, binary, tips, &top));
        if (rows[top] >= 0) {
            ctx_set_message(ctx, "an earlier row names the same subclade of this tree; keep one");
            return table_blame_row(ctx, source->table, row);
        }
        rows[top] = row;
    }
    return PHYLONN_OK;
}

/* Turns those marks into zones. */
static void spread_zones(const binary_tree *binary, tree_sampling *out)
{
    out->zone_count = 0;
    for (int32_t node = 0; node < binary->count; node++) {
        const int32_t row = out->zone_of[node];
        const bool is_top = node == 0 || row >= 0;
        if (is_top) out->zones[out->zone_count++] = (sampling_zone){.top = node, .row = row};
        out->zone_of[node] =
            is_top ? (int32_t)out->zone_count - 1 : out->zone_of[binary->nodes[node].parent];
        out->zones[out->zone_of[node]].own_tips += binary->nodes[node].second < 0;
    }
}

/* Completes a zone whose `species` so far are those of the subclades within it. It has either a
 * `count` of all its species, or else the `chance` for its own. */
static phylonn_status settle_zone(phylonn_context *ctx, double count, double chance, double tips,
                                  sampling_zone *zone)
{
    const double within = zone->species;
    if (!isnan(count) && is_too_few(count - within, zone->own_tips))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "%s is said to have %g species, but its tips and the subclades within it "
                        "make %g; count all its living species, those of its subclades included",
                        zone->row < 0 ? "the clade" : "this subclade", count,
                        zone->own_tips + within);
    const double own =
        isnan(count) ? zone->own_tips / chance : fmax(count - within, zone->own_tips);
    zone->species = within + own;
    /* A zone without tips of its own takes the share of its whole subclade. */
    if (!isnan(count)) chance = zone->own_tips > 0 ? zone->own_tips / own : tips / zone->species;
    for (int x = 0; x < MOST_TRAIT_STATES; x++) zone->chances[x] = fmax(chance, LEAST_SAMPLING);
    return PHYLONN_OK;
}

/* Returns whether the user gave the sampling of the `whole` clade, and a row gives another. */
static bool contradicts(const sampling_source *source, subclade whole, int64_t row)
{
    const subclade *own = &source->subclades[row];
    if (source->has_count) return own->species != whole.species;
    return source->overall > 0 && own->sampling != whole.sampling;
}

static phylonn_status settle_zones(phylonn_context *ctx, const sampling_source *source,
                                   const binary_tree *binary, int64_t species, tree_sampling *out)
{
    for (sampling_zone *zone = out->zones + out->zone_count - 1;; zone--) {
        const binary_node *top = &binary->nodes[zone->top];
        subclade given = {.species = source->has_count ? (double)species : (double)NAN,
                          .sampling = source->overall > 0 ? source->overall : 1};
        if (zone->row >= 0 && zone->top == 0 && contradicts(source, given, zone->row)) {
            ctx_set_message(ctx, "this subclade is the whole tree, for which the option species or "
                                 "sampling gives another value; name two tips that are closer, or "
                                 "keep only one of the values");
            return table_blame_row(ctx, source->table, zone->row);
        }
        if (zone->row >= 0)
            given = source->subclades[zone->row];
        else if (!source->has_count && source->overall == 0 && zone->own_tips == 0)
            given.species = zone->species; /* The subclades hold all the species. */
        if (settle_zone(ctx, given.species, given.sampling, top->tips, zone) != PHYLONN_OK)
            return zone->row < 0 ? PHYLONN_ERR_FORMAT
                                 : table_blame_row(ctx, source->table, zone->row);
        if (zone == out->zones) break;
        out->zones[out->zone_of[top->parent]].species += zone->species;
    }
    out->species = out->zones->species;
    return PHYLONN_OK;
}

phylonn_status tree_sampling_find(phylonn_context *ctx, const sampling_source *source,
                                  const phylonn_tree *tree, const binary_tree *binary,
                                  const tip_states *states, int64_t species, tree_sampling *out)
{
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->zones, source->subclade_count + 1));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->zone_of, binary->count));
    for (int64_t node = 0; node < binary->count; node++) out->zone_of[node] = -1;
    if (source->subclade_count) {
        named_tip *tips = mem_alloc(ctx, binary->tips, sizeof *tips);
        const phylonn_status status =
            tips ? mark_tops(ctx, source, tree, binary, tips, out->zone_of) : PHYLONN_ERR_MEMORY;
        mem_free(tips);
        RETURN_IF_FAILED(status);
    }
    spread_zones(binary, out);
    if (source->state_count) return sample_by_state(ctx, source, states, binary->tips, out);
    return settle_zones(ctx, source, binary, species, out);
}
