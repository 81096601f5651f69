#include "outputs.h"

phylonn_status open_results(session *s, view_function show)
{
    return results_open(&s->out, s->args->output, s->args->format, 0, show);
}

phylonn_status open_summary(session *s)
{
    return results_open(&s->out, NULL, s->args->format, 0, show_columns);
}

phylonn_status open_second_table(session *s, const char *format)
{
    const char *path = s->args->second_table;
    return path ? results_open(&s->second, path, format, PHYLONN_TSV, show_columns) : PHYLONN_OK;
}

static phylonn_status save_figures(void *user, const phylonn_table *figures)
{
    const session *s = user;
    return phylonn_figures_save(s->ctx, figures, s->args->figures);
}

phylonn_status open_figures(session *s)
{
    if (!s->args->figures) return PHYLONN_OK;
    s->args->estimate.figures_sink = save_figures;
    s->args->estimate.figures_user = s;
    return save_figures(s, NULL);
}

phylonn_status save_network(session *s)
{
    RETURN_IF_FAILED(
        s->network ? phylonn_estimator_save(s->ctx, s->network, s->weights)
                   : phylonn_sequence_network_save(s->ctx, s->new_sequence_network, s->weights));
    RETURN_IF_FAILED(phylonn_output_commit(s->ctx, s->weights));
    if (s->args->quiet && !s->args->format) return PHYLONN_OK;
    RETURN_IF_FAILED(
        s->network ? phylonn_estimator_describe(s->ctx, s->network, &s->rows)
                   : phylonn_sequence_network_describe(s->ctx, s->new_sequence_network, &s->rows));
    return results_write(&s->out, s->rows);
}
