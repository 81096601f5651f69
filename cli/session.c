#include "session.h"

#include <stdlib.h>

void session_release(session *s)
{
    phylonn_output_free(s->weights);
    phylonn_reader_free(s->reader);
    phylonn_tree_free(s->tree);
    for (int64_t i = 0; i < s->reference_count; i++) phylonn_tree_free(s->references[i]);
    free((void *)s->references);
    phylonn_alignment_free(s->alignment);
    phylonn_model_free(s->model);
    phylonn_estimator_free(s->network);
    phylonn_sequence_network_free(s->sequence_network);
    phylonn_sequence_network_free(s->new_sequence_network);
    phylonn_table *const tables[] = {s->species, s->truth,   s->rows,   s->replicates,
                                     s->history, s->figures, s->traits, s->clade_species};
    for (size_t i = 0; i < COUNT_OF(tables); i++) phylonn_table_free(tables[i]);
}

int session_run(phylonn_context *ctx, arguments *args)
{
    const results unopened = {.ctx = ctx, .args = args};
    session s = {.ctx = ctx, .args = args, .out = unopened, .second = unopened};
    s.tips = s.shifts = unopened;
    phylonn_status status = args->command->run(&s, args);
    session_release(&s);
    status = results_finish(&s.tips, results_finish(&s.shifts, status));
    view_release(&s.tips.state);
    view_release(&s.shifts.state);
    const int code = results_close(&s.out, &s.second, status);
    if (args->command->conclude) args->command->conclude(args, status);
    return code;
}
