#include "core/folder.h"

#include "os/folder.h"

phylonn_status folder_make(phylonn_context *ctx, const char *path)
{
    RETURN_IF_FAILED(ctx_check_errno(ctx, path, "make the folder", os_folder_make(path)));
    return ctx_check_errno(ctx, path, "write", os_check_writable(path));
}
