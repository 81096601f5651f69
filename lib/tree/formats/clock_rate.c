#include "tree/formats/clock_rate.h"

#include "core/number.h"
#include "tree/formats/token.h"

#include <math.h>
#include <string.h>

/* Only MrBayes' own spelling counts. BEAST may log a clockRate too, but its trees are in time. */
static double rate_in_comment(const char *at)
{
    static const char key[] = "[&clockrate";
    if (strncmp(at, key, strlen(key)) != 0) return 0;
    at = skip_blanks(at + strlen(key));
    if (*at != '=') return 0;
    double rate = NAN;
    at = skip_blanks(number_scan(skip_blanks(at + 1), &rate));
    return (*at == ']' || *at == ',') && rate > 0 && isfinite(rate) ? rate : (double)NAN;
}

/* A comment may have been wrapped with the rest of the text. */
static double rate_in_wrapped_comment(const char *at)
{
    char joined[128] = "";
    size_t length = 0;
    for (; *at && length + 1 < sizeof joined && (!length || joined[length - 1] != ']'); at++)
        if (*at != '\r' && *at != '\n') joined[length++] = *at;
    return rate_in_comment(joined);
}

double clock_rate_find(const char *at, const char *end)
{
    while (at && at < end && *at != '(') {
        if (*at != '[') {
            at++;
            continue;
        }
        const double rate = rate_in_wrapped_comment(at);
        if (rate != 0) return rate;
        at = skip_comment(at);
    }
    return 0;
}

phylonn_status clock_rate_apply(phylonn_context *ctx, double rate, phylonn_tree *tree)
{
    if (rate == 0) return PHYLONN_OK;
    if (isnan(rate))
        return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                        "the tree's clockrate is not a number above 0, so its lengths cannot be "
                        "turned into times");
    for (int64_t i = 0; i < tree->node_count; i++) {
        tree->nodes[i].length /= rate;
        if (isinf(tree->nodes[i].length))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "a branch is too long once it is divided by the clockrate, %g", rate);
    }
    tree->clock_rate = rate;
    return PHYLONN_OK;
}
