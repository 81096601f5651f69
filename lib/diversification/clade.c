#include "diversification/clade.h"

#include "core/number.h"
#include "tree/columns.h"

#include <math.h>

phylonn_status clade_has(phylonn_context *ctx, const clade_data *clade, data_kind kind, bool *has)
{
    if (kind == DATA_TOPOLOGY) *has = clade->dated->has_shape;
    if (kind == DATA_MISSING_SPECIES) *has = clade->species > clade->dated->living;
    if (kind != DATA_STATES) return PHYLONN_OK;
    text_buffer value = {0};
    *has = false;
    for (int64_t node = 0; node < clade->tree->node_count && !*has; node++)
        *has = tree_get_value(ctx, clade->tree, node, STATE_COLUMN, &value) != NULL;
    const phylonn_status status = text_status(ctx, &value);
    text_release(&value);
    return status;
}

const char *data_kind_phrase(data_kind kind)
{
    if (kind == DATA_TOPOLOGY) return "a topology without polytomies";
    if (kind == DATA_STATES) return "states for the tips, written like A[&" STATE_COLUMN "=1]";
    return "missing species";
}

static phylonn_status parse_states(phylonn_context *ctx, const phylonn_tree *tree,
                                   text_buffer *value, int state_count, int32_t *states)
{
    for (int64_t node = 0; node < tree->node_count; node++) {
        const char *text = tree->nodes[node].children
                               ? NULL
                               : tree_get_value(ctx, tree, node, STATE_COLUMN, value);
        states[node] = UNKNOWN_STATE;
        if (!text) continue;
        double state;
        if (!number_parse(text, &state) ||
            !(state >= 0 && state < state_count && state == floor(state)))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the tip '%.100s' has the state '%.40s', but a state must be a whole "
                            "number from 0 to %d",
                            phylonn_tree_label(tree, node), text, state_count - 1);
        states[node] = (int32_t)state;
    }
    return text_status(ctx, value);
}

phylonn_status clade_read_states(phylonn_context *ctx, const clade_data *clade, int state_count,
                                 int32_t *states)
{
    text_buffer value = {0};
    const phylonn_status status = parse_states(ctx, clade->tree, &value, state_count, states);
    text_release(&value);
    return status;
}
