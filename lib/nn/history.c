#include "nn/history.h"

#include "table/table.h"

#include <string.h>

enum { NETWORK, EPOCH, TRAINING_LOSS, VALIDATION_LOSS };

phylonn_status history_add(phylonn_context *ctx, json_t *history, const char *network_name,
                           int64_t epoch, double training_loss, double validation_loss)
{
    json_t *entry = json_pack("[sIoo]", network_name, (json_int_t)epoch,
                              isfinite(training_loss) ? json_real(training_loss) : json_null(),
                              isfinite(validation_loss) ? json_real(validation_loss) : json_null());
    return json_array_append_new(history, entry) ? ctx_out_of_memory(ctx) : PHYLONN_OK;
}

static double number_of(const json_t *entry, size_t field)
{
    const json_t *value = json_array_get(entry, field);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

training_result history_result(const json_t *history, const char *network_name)
{
    training_result result = {0};
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *entry = json_array_get(history, i);
        const char *name = json_string_value(json_array_get(entry, NETWORK));
        if (name && strcmp(name, network_name) == 0)
            training_result_add(&result, number_of(entry, TRAINING_LOSS),
                                number_of(entry, VALIDATION_LOSS));
    }
    return result;
}

phylonn_status history_table(phylonn_context *ctx, const json_t *metadata, phylonn_table **out)
{
    static const table_column columns[] = {{"network", PHYLONN_TEXT},
                                           {"epoch", PHYLONN_INTEGER},
                                           {"training_loss", PHYLONN_REAL},
                                           {"validation_loss", PHYLONN_REAL}};
    phylonn_table *table;
    RETURN_IF_FAILED(table_create(ctx, columns, COUNT_OF(columns), &table));
    json_t *history = metadata_json(metadata, "history");
    if (!history && errno == ENOMEM) return table_deliver(ctx, ctx_out_of_memory(ctx), table, out);
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *entry = json_array_get(history, i);
        table_add_text(ctx, table, json_string_value(json_array_get(entry, NETWORK)));
        table_add_integer(ctx, table, json_integer_value(json_array_get(entry, EPOCH)));
        table_add_real(ctx, table, number_of(entry, TRAINING_LOSS));
        table_add_real(ctx, table, number_of(entry, VALIDATION_LOSS));
    }
    json_decref(history);
    return table_deliver(ctx, PHYLONN_OK, table, out);
}
