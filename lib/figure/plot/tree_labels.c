#include "figure/plot/tree_labels.h"

#include "figure/markup.h"

#include <math.h>

#define ELLIPSIS "\xE2\x80\xA6"

/* The name of a file without its folder, and the length of that name without its ending. */
typedef struct short_name {
    const char *start;
    size_t stem;
} short_name;

static short_name short_name_of(const char *path)
{
    enum { LONGEST_ENDING = 7 }; /* as in .newick */
    const char *slash = strrchr(path, '/'), *start = slash && slash[1] ? slash + 1 : path;
    const char *dot = strrchr(start, '.');
    const bool has_ending =
        dot && dot > start && is_letter(dot[1]) && strlen(dot) <= LONGEST_ENDING;
    return (short_name){start, has_ending ? (size_t)(dot - start) : strlen(start)};
}

static bool have_same_stem(const char *first, const char *second)
{
    if (!first || !second) return false;
    const short_name a = short_name_of(first), b = short_name_of(second);
    return a.stem == b.stem && memcmp(a.start, b.start, a.stem) == 0;
}

/* Appends a text, with an ellipsis for its middle if it is wider than `room`. Long names often
 * differ only at one end, so both ends are kept. */
static void add_shortened(phylonn_context *ctx, text_buffer *out, const char *text, double room)
{
    const double width = text_width(text), half = (room - text_width(ELLIPSIS)) / 2;
    if (width <= room) {
        text_add(ctx, out, text);
        return;
    }
    const char *tail = text + text_fitting(text, width - half);
    /* This character starts before the last half of the room. */
    if (*tail) tail += MAX(1, utf8_length((const unsigned char *)tail));
    text_append(ctx, out, text, (int64_t)text_fitting(text, half));
    text_printf(ctx, out, ELLIPSIS "%s", tail);
}

static void add_whole_label(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                            const plot_tree *tree)
{
    const tree_key *own = &tree->key;
    bool shares_name = false, shares_file = false, shares_stem = false;
    for (const plot_tree *other = data->trees; other < data->trees + data->tree_count; other++) {
        if (compare_sources(&other->key, own) == 0) continue;
        const bool has_same_file = same_text(other->key.file, own->file);
        shares_name |= same_text(other->key.name, own->name);
        shares_file |= has_same_file;
        shares_stem |= !has_same_file && have_same_stem(other->key.file, own->file);
    }
    const bool has_own_name = own->name && !shares_name;
    if (has_own_name && (shares_file || !own->file)) {
        text_add(ctx, out, own->name);
        return;
    }
    if (own->file && shares_stem) {
        text_add(ctx, out, own->file);
    } else if (own->file) {
        const short_name file = short_name_of(own->file);
        text_append(ctx, out, file.start, (int64_t)file.stem);
    }
    if (own->number && (!own->file || shares_file || own->number > 1))
        text_printf(ctx, out, "%stree %lld", own->file ? ", " : "", (long long)own->number);
    if (!own->number && own->facts[TIPS] > 0)
        text_add(ctx, out, own->file ? ", pooled" : "pooled trees");
    if (!out->length) text_add(ctx, out, "tree");
    if (has_own_name) text_printf(ctx, out, " (%s)", own->name);
}

static void add_source(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                       const plot_tree *tree, double room)
{
    text_buffer whole = {0};
    add_whole_label(ctx, &whole, data, tree);
    add_shortened(ctx, out, text_string(&whole), room);
    out->failed |= whole.failed;
    text_release(&whole);
}

/* Returns whether `fact` is the first in which two trees of the same source differ. */
static bool is_first_difference(const tree_key *a, const tree_key *b, int fact)
{
    int first = 0;
    while (first < TREE_FACTS && a->facts[first] == b->facts[first]) first++;
    return first == fact && compare_sources(a, b) == 0;
}

/* Returns enough significant digits to tell a tree's crown age from those of the trees that differ
 * from it in nothing else. */
static int age_digits(const plot_data *data, const tree_key *own)
{
    enum { LEAST_DIGITS = 3, MOST_DIGITS = 17 };
    const double age = own->facts[CROWN_AGE];
    double digits = LEAST_DIGITS;
    for (const plot_tree *other = data->trees; other < data->trees + data->tree_count; other++) {
        if (!is_first_difference(own, &other->key, CROWN_AGE)) continue;
        const double gap = fabs(age - other->key.facts[CROWN_AGE]);
        digits = fmax(digits, 1 + floor(log10(age)) - floor(log10(gap)));
    }
    return (int)fmin(digits, MOST_DIGITS);
}

static void add_age(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                    const plot_tree *tree)
{
    markup_number(ctx, out, tree->key.facts[CROWN_AGE], age_digits(data, &tree->key));
    if (tree->unit) text_printf(ctx, out, " %s", tree->unit);
}

/* Appends the facts that tell a tree from the others of the same source. */
static void add_differences(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                            const plot_tree *tree)
{
    const double *facts = tree->key.facts;
    bool is_needed[TREE_FACTS] = {false};
    for (const plot_tree *other = data->trees; other < data->trees + data->tree_count; other++)
        for (int i = 0; i < TREE_FACTS; i++)
            is_needed[i] |= facts[i] > 0 && is_first_difference(&tree->key, &other->key, i);
    if (is_needed[TIPS]) text_printf(ctx, out, ", %.10g tips", facts[TIPS]);
    if (is_needed[SPECIES]) text_printf(ctx, out, ", %.10g species", facts[SPECIES]);
    if (!is_needed[CROWN_AGE]) return;
    text_add(ctx, out, ", age ");
    add_age(ctx, out, data, tree);
}

void add_tree_label(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                    const plot_tree *tree, double room)
{
    enum { LEAST_SOURCE_ROOM = 5 };
    text_buffer differences = {0};
    add_differences(ctx, &differences, data, tree);
    const char *ending = text_string(&differences);
    /* The differences may lengthen the label by half, so that they are seldom cut. */
    add_source(ctx, out, data, tree, fmax(room - text_width(ending), LEAST_SOURCE_ROOM));
    add_shortened(ctx, out, ending, 1.5 * room - LEAST_SOURCE_ROOM);
    out->failed |= differences.failed;
    text_release(&differences);
}

void add_tree_heading(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                      const plot_tree *tree, double room)
{
    const double *facts = tree->key.facts;
    add_source(ctx, out, data, tree, room);
    const char *separator = ": ";
    for (int i = 0; i < TREE_FACTS; i++) {
        if (!(facts[i] > 0)) continue;
        text_add(ctx, out, separator);
        separator = ", ";
        if (i == CROWN_AGE) {
            text_add(ctx, out, "crown age ");
            add_age(ctx, out, data, tree);
        } else {
            text_printf(ctx, out, "%.10g %s", facts[i], i == TIPS ? "tips" : "species");
        }
    }
}
