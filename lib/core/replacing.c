#include "core/replacing.h"

#include "core/contents.h"

static phylonn_status look_at(phylonn_context *ctx, const char *path, old_file *old)
{
    const file_facts file = os_file_facts(path);
    *old = (old_file){.exists = file.is_regular, .identity = file.identity};
    return old->exists ? contents_of_file(ctx, path, &old->contents) : PHYLONN_OK;
}

phylonn_status old_file_watch(phylonn_context *ctx, const char *path, old_file *old)
{
    RETURN_IF_FAILED(look_at(ctx, path, old));
    return old->exists ? inputs_watch(ctx, old->identity) : PHYLONN_OK;
}

phylonn_status old_file_require_unread(phylonn_context *ctx, const old_file *old, const char *path)
{
    if (!old->exists || !inputs_include(ctx, old->identity)) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "%s is an input, and would be overwritten; write to another file", path);
}

phylonn_status old_file_require_like(phylonn_context *ctx, const old_file *old, const char *path,
                                     phylonn_contents contents)
{
    static const char *const names[] = {[PHYLONN_CONTENTS_TREES] = "trees",
                                        [PHYLONN_CONTENTS_SEQUENCES] = "sequences",
                                        [PHYLONN_CONTENTS_DATASET] = "a dataset",
                                        [PHYLONN_CONTENTS_ARCHIVE] = "compressed data"};
    if (old->contents == PHYLONN_CONTENTS_OTHER || old->contents == contents) return PHYLONN_OK;
    return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                    "%s holds %s, which would be overwritten by something else; write to another "
                    "file, or delete that one first",
                    path, names[old->contents]);
}

phylonn_status phylonn_output_check(phylonn_context *ctx, const char *path,
                                    phylonn_contents contents)
{
    if (!ctx || !path) return ctx_null_argument(ctx, __func__);
    old_file old;
    RETURN_IF_FAILED(look_at(ctx, path, &old));
    return old_file_require_like(ctx, &old, path, contents);
}
