#include "sequence/infer/network/pass.h"

#include "core/memory.h"
#include "nn/device_choice.h"

phylonn_status pass_open(phylonn_context *ctx, const phylonn_sequence_network *net, double work,
                         int64_t carried_floats, network_pass *pass)
{
    *pass = (network_pass){.net = net};
    device_begin_call(ctx, work);
    RETURN_IF_FAILED(team_start(ctx, device_kernels(ctx)->memory ? 1 : MAX_PARTS, &pass->team));
    pass->tapes = mem_zeroed(ctx, team_size(pass->team), sizeof *pass->tapes);
    if (!pass->tapes) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < team_size(pass->team); i++)
        RETURN_IF_FAILED(
            tape_open_with_weights(ctx, &net->parameters, &pass->tapes[i], &pass->weights));
    pass->carried = device_allocate(ctx, &pass->tapes->dev, (size_t)carried_floats * sizeof(float));
    return pass->carried ? PHYLONN_OK : device_shortage(&pass->tapes->dev);
}

void pass_close(phylonn_context *ctx, network_pass *pass)
{
    if (pass->tapes) {
        device_release(&pass->tapes->dev, pass->carried);
        device_view_close(&pass->tapes->dev, &pass->weights);
        for (int64_t i = 0; i < team_size(pass->team); i++) tape_close(&pass->tapes[i]);
    }
    mem_free(pass->tapes);
    team_stop(pass->team);
    device_end_call(ctx);
}

tape *pass_begin(phylonn_context *ctx, const network_pass *pass, int64_t worker)
{
    tape_begin(ctx, &pass->tapes[worker], &pass->net->parameters, pass->weights.data, NULL, 0);
    return &pass->tapes[worker];
}

phylonn_status pass_check_size(phylonn_context *ctx, const phylonn_sequence_network *net,
                               int64_t sequences, int64_t sites, double floats, bool is_training)
{
    const char *name = net->kind->name;
    if (sequences < 3 || sequences > NETWORK_MAX_SEQUENCES || sites < 1 ||
        sites > NETWORK_MAX_SITES)
        return ctx_fail(ctx, PHYLONN_ERR_LIMIT,
                        "%s takes 3 to %d sequences of up to %d sites, but the alignment has %lld "
                        "sequences of %lld sites",
                        name, NETWORK_MAX_SEQUENCES, NETWORK_MAX_SITES, (long long)sequences,
                        (long long)sites);
    double gigabytes = floats * sizeof(float) / 1e9, most = is_training ? 16 : 4;
    if (gigabytes <= most) return PHYLONN_OK;
    return ctx_fail(
        ctx, PHYLONN_ERR_LIMIT,
        "%s would need %.1f GB for %lld sequences of %lld sites, and the limit is %g GB", name,
        gigabytes, (long long)sequences, (long long)sites, most);
}
