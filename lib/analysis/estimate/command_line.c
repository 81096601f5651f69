#include "analysis/estimate/command_line.h"

#include "core/option_structs.h"

enum { LONGEST_LINE = 1000 };

static bool needs_quotes(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!is_letter(*at) && !is_digit(*at) && !strchr("_./:,+-", *at)) return true;
    return !*word;
}

/* Appends a word so that a shell reads it as it stands. */
static void add_word(phylonn_context *ctx, text_buffer *line, const char *word)
{
    const char *quote = needs_quotes(word) ? "'" : "";
    text_add(ctx, line, quote);
    for (const char *at = word; *at; at++)
        if (*at == '\'')
            text_add(ctx, line, "'\\''");
        else
            text_append(ctx, line, at, 1);
    text_add(ctx, line, quote);
}

static void add_option(phylonn_context *ctx, text_buffer *line, const char *name, const char *value)
{
    if (!value) return;
    text_printf(ctx, line, " --%s ", name);
    add_word(ctx, line, value);
}

static void add_tips(phylonn_context *ctx, text_buffer *line, const char *name,
                     const name_list *tips)
{
    text_buffer list = {0};
    for (int64_t i = 0; i < tips->count && list.length <= LONGEST_LINE; i++)
        name_list_add(ctx, &list, tips->names[i]);
    add_option(ctx, line, name, list.data);
    line->failed |= list.failed;
    text_release(&list);
}

/* A table is named only if it tells the trees of one file apart. Otherwise its count will do. */
static void add_species(phylonn_context *ctx, text_buffer *line, const estimate_plan *plan,
                        const tree_group *group)
{
    const phylonn_estimate_options *options = &plan->options;
    const keyed_table *keyed = &plan->species.keyed;
    if (options->sampling > 0)
        text_printf(ctx, line, " --sampling %.15g", options->sampling);
    else if (options->species_most)
        text_printf(ctx, line, " --species %lld:%lld", (long long)options->species,
                    (long long)options->species_most);
    else if (keyed->table && keyed->table->path &&
             (keyed->by_tree || (keyed->by_name && group->name)))
        add_option(ctx, line, "species", keyed->table->path);
    else if (keyed->table || options->species)
        text_printf(ctx, line, " --species %lld", (long long)group->clade.species);
}

static void add_selection(phylonn_context *ctx, text_buffer *line, const tree_selection *selection)
{
    add_tips(ctx, line, "drop", &selection->cuts.drop);
    add_tips(ctx, line, "clade", &selection->cuts.clade);
    if (selection->cuts.drops_extinct) text_add(ctx, line, " --drop-extinct");
    if (selection->has_burnin) text_printf(ctx, line, " --burnin %.15g", selection->burnin);
    if (selection->thin > 1) text_printf(ctx, line, " --thin %lld", (long long)selection->thin);
    add_option(ctx, line, "tree-column", selection->column);
}

static bool is_printable(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at += utf8_length(at))
        if (!utf8_length(at) || is_control(at)) return false;
    return true;
}

void write_command_line(phylonn_context *ctx, const char *command, const estimate_plan *plan,
                        const tree_group *group, text_buffer *line)
{
    const char *file = group->file;
    if (!file) return;
    /* A name that starts with a hyphen would be read as an option. */
    text_printf(ctx, line, "phylonn %s %s", command, file[0] == '-' && file[1] ? "./" : "");
    add_word(ctx, line, file);
    add_species(ctx, line, plan, group);
    if (plan->selection) add_selection(ctx, line, plan->selection);
    if (group->tree_count > 1) text_add(ctx, line, " --pool");
    if (plan->options.tolerance != DEFAULT_TOLERANCE)
        text_printf(ctx, line, " --tolerance %.15g", plan->options.tolerance);
    add_option(ctx, line, "unit", plan->options.unit);
    if (line->length > LONGEST_LINE || !is_printable(text_string(line))) text_truncate(line, 0);
}
