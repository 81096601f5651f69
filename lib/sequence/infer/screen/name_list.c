/* Lists the names of some sequences for a remark. */
#include "sequence/infer/screen/misfits.h"

#include "core/characters.h"

#include <stdio.h>

enum { LONGEST_SHOWN = 200, ROOM_FOR_ONE_MORE = LONGEST_SHOWN + 40 };

void list_names(const phylonn_alignment *alignment, const bool *is_marked, listed_names *out)
{
    *out = (listed_names){0};
    for (int64_t i = 0; i < alignment->count; i++) out->count += is_marked[i];
    char *at = out->text, *end = at + sizeof out->text;
    long long left = out->count;
    for (int64_t i = 0; left > 0 && end - at > ROOM_FOR_ONE_MORE; i++) {
        if (!is_marked[i]) continue;
        const char *name = alignment->names[i];
        const char *joint = left == out->count ? "" : left == 1 ? " and " : ", ";
        /* A name is cut between characters, since R refuses text that is not UTF-8. */
        const int shown = utf8_cut_length(name, LONGEST_SHOWN);
        at += snprintf(at, (size_t)(end - at), "%s'%.*s'", joint, shown, name);
        left--;
    }
    if (left > 0) snprintf(at, (size_t)(end - at), " and %lld more", left);
}
