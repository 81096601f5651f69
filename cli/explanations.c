#include "explanations.h"

#include <string.h>

void explain_unit(FILE *out, const phylonn_table *rows)
{
    const char *unit = text_at(rows, 0, "unit");
    if (!*unit) unit = "unit of branch length";
    fputs("Rates are per lineage per ", out);
    put_text(out, unit, strlen(unit));
    fputs(".\n", out);
}

/* Adds a sentence, which may be NULL, to a line that has reached `at`, unless it has been said. */
static int say_once(FILE *out, view *state, const char *sentence, int at)
{
    if (!sentence || state->explained_count == REMEMBERED_SENTENCES) return at;
    for (int i = 0; i < state->explained_count; i++)
        if (strcmp(state->explained[i], sentence) == 0) return at;
    state->explained[state->explained_count++] = sentence;
    return put_words(out, sentence, strlen(sentence), 0, at);
}

void explain_models(FILE *out, view *state, const phylonn_table *rows, int64_t first, int64_t end)
{
    int at = 0;
    for (int64_t row = first; row < end; row++) {
        /* A user's own model states no condition, and may have the name of a built-in one. */
        if (!*text_at(rows, row, "condition")) continue;
        const char *model = text_at(rows, row, "model"), *form = text_at(rows, row, "dependence");
        at = say_once(out, state, phylonn_model_explain(model, *form ? form : model), at);
        at =
            say_once(out, state, phylonn_model_explain(model, text_at(rows, row, "parameter")), at);
        if (at == 0 || (row + 1 < end && strcmp(model, text_at(rows, row + 1, "model")) == 0))
            continue;
        fputc('\n', out);
        at = 0;
    }
}

/* Returns whether a row has this word, among those of the models that were not out of range. */
static bool has_word(const phylonn_table *rows, int64_t end, const char *column, const char *word)
{
    for (int64_t row = 0; row < end; row++)
        if (strcmp(text_at(rows, row, column), word) == 0 &&
            strcmp(text_at(rows, row, "status"), "out_of_range") != 0)
            return true;
    return false;
}

static const char *sentence_on_recent_splits(const phylonn_table *rows, int64_t end)
{
    const bool takes_as_given = has_word(rows, end, "recent", "none");
    if (!has_word(rows, end, "recent", "auto"))
        return takes_as_given ? "Recent splits are taken to be complete and rightly dated." : "";
    return takes_as_given ? "Some results allow for missing, misdated or false recent splits, and "
                            "the column recent of a saved table says which."
                          : "The results allow for missing, misdated or false recent splits.";
}

void explain_assumptions(FILE *out, const phylonn_table *rows, int64_t end)
{
    static const struct {
        const char *column, *word, *clause;
    } clauses[] = {
        {"start", "crown", "The analysis starts at the crown,"},
        {"start", "stem", "The analysis starts at the stem,"},
        {"condition", "survival", "and takes it as given that the first lineages survived."},
        {"condition", "size", "and takes the clade's survival and its size as given."},
        {"condition", "none", "and does not take the clade's survival as given."},
        {"density", "times", "The likelihood is the probability of the ages of the splits."},
        {"density", "tree", "The likelihood is the probability of the whole tree."},
    };
    int at = 0;
    for (size_t i = 0; i < COUNT_OF(clauses); i++)
        if (has_word(rows, end, clauses[i].column, clauses[i].word))
            at = put_words(out, clauses[i].clause, strlen(clauses[i].clause), 0, at);
    const char *recent = sentence_on_recent_splits(rows, end);
    if (put_words(out, recent, strlen(recent), 0, at) > 0) fputc('\n', out);
}
