#include "diversification/clade.h"

bool clade_has(const clade_data *clade, data_kind kind)
{
    if (kind == DATA_TOPOLOGY) return clade->dated->has_shape;
    if (kind == DATA_STATES) return false;
    return clade->species > clade->dated->living;
}

const char *data_kind_phrase(data_kind kind)
{
    if (kind == DATA_TOPOLOGY) return "a topology without polytomies";
    if (kind == DATA_STATES) return "states for the tips, written like A[&" STATE_COLUMN "=1]";
    return "missing species";
}

phylonn_status clade_read_states(UNUSED phylonn_context *ctx, UNUSED const clade_data *clade, UNUSED int state_count,
                                 UNUSED int32_t *states)
{
    return PHYLONN_OK;
}
