#include "diversification/models/lineage_names.h"

#include "core/text.h"

const char *const lineage_model_names[LINEAGE_KINDS + 1] = {"uniform",     "jumps",     "drift",
                                                            "independent", "dependent", NULL};

lineage_kind lineage_kind_named(const char *name)
{
    for (lineage_kind kind = 0; name && kind < LINEAGE_KINDS; kind++)
        if (same_word(name, lineage_model_names[kind])) return kind;
    return LINEAGE_KINDS;
}
