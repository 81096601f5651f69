/* The readable forms of the tables of `shifts` and `traits`, and of the nodes of `loglik`. */
#include "blocks.h"

#include <math.h>
#include <string.h>

enum { MOST_SHOWN = 10, MOST_NAME_WIDTH = 50 };

#define MORE_ROWS "For the rates of every tip or branch, add --rows tips or --rows branches."

/* A table's columns to show, up to a NULL. The first says which kind of table it is. */
typedef struct shown_columns {
    const char *telling;
    const char *names[MOST_SHOWN];
    const char *how_to_read;
} shown_columns;

static const shown_columns kinds[] = {
    {"differ",
     {"tips", "age", "ratio", "jump_ratio", "support", "branch"},
     "A shift lies on the branch above the common ancestor of the tips that are named, and the "
     "age is that ancestor's. Its ratio is the speciation rate of that subclade's tips over that"
     " of all other tips. Its jump_ratio is the rate just after the shift over that just before."
     " Its support runs from 0.5 to 1, and is not a probability. " MORE_ROWS},
    {"tip",
     {"tip", "parameter", "estimate", "lower", "upper"},
     "These are each tip's rates today. lambda is the speciation rate, mu is the extinction rate, "
     "and net is lambda minus mu."},
    {"lambda_lower",
     {"tips", "age", "lambda", "lambda_lower", "lambda_upper", "mu", "support", "branch"},
     "lambda is a branch's mean speciation rate, and mu is its mean extinction rate. A branch "
     "has a support only if rates shifted on it. With -o and a name that ends in .tsv, there are"
     " more columns."},
    {"log_marginal",
     {"model", "probability", "parameter", "estimate", "lower", "upper"},
     "Under uniform, all lineages are alike. Under jumps, a lineage draws new rates at the rate "
     "jump, and spread is the standard deviation of their logarithm. Under drift, the variance "
     "of that logarithm grows at the rate drift. lambda and mu are the speciation and extinction"
     " rates today of a lineage that has not changed since the root. If trend is above 0, all "
     "rates were higher in the past. coupling is how closely extinction follows speciation."},
    {"dependent",
     {"state", "parameter", "estimate", "lower", "upper"},
     "lambda is the speciation rate, mu is the extinction rate, and net is lambda minus mu. They"
     " are today's rates of a lineage that differs from the root in nothing else, and not means "
     "over the tips. lambda_ratio is a state's speciation rate over that of the first state. "
     "q_to_A is the rate of change to the state A. These estimates come from the model in which "
     "the trait has an effect."},
    {"mean_lambda",
     {"point", "lambda", "mean_lambda", "jump_probability", "state0", "state1", "state2", "state3",
      "branch"},
     "lambda is the expected speciation rate at a node, and mean_lambda is that along the branch "
     "above it. With -o and a name that ends in .tsv, there are more columns."},
    {"state",
     {"age", "state", "probability", "branch"},
     "Each row gives the probability of a state at a tip, or at the common ancestor of two tips."},
};

static const shown_columns *kind_of(const phylonn_table *rows)
{
    const shown_columns *kind = kinds;
    while (kind + 1 < kinds + COUNT_OF(kinds) && phylonn_table_find(rows, kind->telling) < 0)
        kind++;
    return kind;
}

static const char *cell_text(const phylonn_table *rows, int64_t row, int64_t column,
                             char buffer[NUMBER_CHARS])
{
    if (row < 0) return phylonn_table_name(rows, column);
    const char *text = phylonn_table_text(rows, row, column);
    const double value = phylonn_table_real(rows, row, column);
    if (text || isnan(value)) return text ? text : "";
    return format_number(buffer, value,
                         phylonn_table_type(rows, column) == PHYLONN_INTEGER ? 1 : 3);
}

/* Writes a row, or the header if `row` is -1. Spaces wait for something to follow them. */
static void show_row(FILE *out, view *state, tree_block *block, int64_t row, const int64_t *columns,
                     const int *widths, int count)
{
    int owed = 2;
    for (int i = 0; i < count; i++) {
        char buffer[NUMBER_CHARS];
        const char *text = cell_text(block->rows, row, columns[i], buffer);
        const int length = characters_in(text, strlen(text));
        if (length) {
            fprintf(out, "%*s", owed, "");
            put_text(out, text, strlen(text));
            owed = 0;
        }
        owed += 2 + (widths[i] > length ? widths[i] - length : 0);
    }
    if (row >= 0 && strcmp(text_at(block->rows, row, "status"), "ok") != 0)
        cite_status(out, state, block, row, owed - 1);
    fputc('\n', out);
}

static void show_checks(FILE *out, const phylonn_table *rows, int64_t row)
{
    const double timing = number_at(rows, row, "adequacy_timing");
    const double shape = number_at(rows, row, "adequacy_shape");
    if (!isnan(timing) && !isnan(shape))
        fprintf(out, "  In the checks of fit, p is %.2g for the timing and %.2g for the shape.\n",
                timing, shape);
    if (!isnan(number_at(rows, row, "loglik")))
        fprintf(out, "  The maximum log-likelihood is %.3f.\n", number_at(rows, row, "loglik"));
    const double changes = round(number_at(rows, row, "changes"));
    if (changes == 1)
        fputs("  The trait changed about once along the tree's branches.\n", out);
    else if (!isnan(changes))
        fprintf(out, "  The trait changed about %.0f times along the tree's branches.\n", changes);
}

static void show_body(FILE *out, view *state, tree_block *block)
{
    const phylonn_table *rows = block->rows;
    if (isnan(number_at(rows, block->first, "species"))) {
        show_refusal(out, rows, block->first);
        return;
    }
    const shown_columns *kind = kind_of(rows);
    if (kind == kinds && isnan(number_at(rows, block->first, "tips"))) {
        if (strcmp(text_at(rows, block->first, "status"), "ok") == 0) return;
        fputs("  The status is", out);
        cite_status(out, state, block, block->first, 0);
        fputs(".\n", out);
        return;
    }
    int64_t columns[MOST_SHOWN];
    int widths[MOST_SHOWN] = {0}, count = 0;
    for (const char *const *name = kind->names; *name; name++) {
        columns[count] = phylonn_table_find(rows, *name);
        for (int64_t row = block->first; columns[count] >= 0 && row < block->end; row++) {
            char buffer[NUMBER_CHARS];
            const char *text = cell_text(rows, row, columns[count], buffer);
            const int length = characters_in(text, strlen(text));
            if (length > widths[count]) widths[count] = length;
        }
        if (widths[count] == 0) continue;
        if (widths[count] < (int)strlen(*name)) widths[count] = (int)strlen(*name);
        if (widths[count] > MOST_NAME_WIDTH) widths[count] = MOST_NAME_WIDTH;
        count++;
    }
    show_row(out, state, block, -1, columns, widths, count);
    for (int64_t row = block->first; row < block->end; row++)
        show_row(out, state, block, row, columns, widths, count);
    show_checks(out, rows, block->first);
}

void show_lineages(FILE *out, view *state, const phylonn_table *rows)
{
    const shown_columns *kind = kind_of(rows);
    char text[MESSAGE_BYTES];
    const bool lacks_shifts = kind == kinds && isnan(number_at(rows, 0, "tips"));
    const int used =
        snprintf(text, sizeof text, "%s", lacks_shifts ? MORE_ROWS : kind->how_to_read);
    const bool has_intervals =
        !isnan(number_at(rows, 0, "lower")) || !isnan(number_at(rows, 0, "lambda_lower"));
    if (has_intervals)
        snprintf(text + used, sizeof text - (size_t)used,
                 " The lower and upper values are the ends of a %g%% interval.",
                 100 * state->level);
    const bool has_rates = kind != kinds && kind != kinds + COUNT_OF(kinds) - 1;
    show_blocks(out, state, rows, &(block_style){text, has_rates, show_body, true});
}
