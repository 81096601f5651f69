/* MrBayes writes a sampled clock tree in substitutions per site, after a comment such as
 * [&clockrate=2.5e-03]. Its lengths over that rate are times. */
#include "core/number.h"
#include "tree/formats/dialects.h"
#include "tree/formats/token.h"

#include <math.h>
#include <string.h>

/* Only MrBayes' own spelling counts. BEAST may log a clockRate too, but its trees are in time. */
static double rate_in_comment(const char *at)
{
    static const char key[] = "[&clockrate";
    char joined[128] = ""; /* The comment may have been wrapped with the rest of the text. */
    for (size_t length = 0; *at && length + 1 < sizeof joined; at++) {
        if (*at != '\r' && *at != '\n') joined[length++] = *at;
        if (*at == ']') break;
    }
    if (strncmp(joined, key, strlen(key)) != 0) return 0;
    at = skip_blanks(joined + strlen(key));
    if (*at != '=') return 0;
    double rate = NAN;
    at = skip_blanks(number_scan(skip_blanks(at + 1), &rate));
    return (*at == ']' || *at == ',') && rate > 0 && isfinite(rate) ? rate : (double)NAN;
}

double clock_rate_find(const char *at, const char *end)
{
    for (; at && at < end && *at != '('; at = *at == '[' ? skip_comment(at) : at + 1) {
        const double rate = *at == '[' ? rate_in_comment(at) : 0;
        if (rate != 0) return rate;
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
