#include "diversification/methods/network/rival.h"

#include "diversification/models/likelihood.h"

/* In log-likelihood. A rival needs a lead, because its peak is much the narrower. */
#define WINNING_LEAD 2

phylonn_status rival_wins(phylonn_context *ctx, const posterior_head *head, const clade_data *clade,
                          const double *estimates, likelihood *data, bool *wins)
{
    const phylonn_model *model = head->model;
    start_list rivals = {0};
    *wins = false;
    if (model->type->rivals && head->prior.tree == TREE_EXTANT)
        model->type->rivals(clade->dated, clade->species, &head->prior, &rivals);
    if (!rivals.count) return PHYLONN_OK;
    const likelihood_form form = {.condition = GIVEN_SURVIVAL};
    RETURN_IF_FAILED(likelihood_load(ctx, model, clade, form, data));

    double own = 0, other = 0;
    phylonn_status status = model->type->log_likelihood(ctx, data, estimates, &own);
    for (int i = 0; status == PHYLONN_OK && !*wins && i < rivals.count; i++) {
        status = model->type->log_likelihood(ctx, data, rivals.parameters[i], &other);
        *wins = status == PHYLONN_OK && other > own + WINNING_LEAD;
    }
    return is_declined(status) ? PHYLONN_OK : status;
}
