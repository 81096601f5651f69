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
        if (other == tree) continue;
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
    if (!own->number && tree->first.numbers[TIPS] > 0)
        text_add(ctx, out, own->file ? ", pooled" : "pooled trees");
    if (!out->length) text_add(ctx, out, "tree");
    if (has_own_name) text_printf(ctx, out, " (%s)", own->name);
}

void add_tree_label(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                    const plot_tree *tree, double room)
{
    text_buffer whole = {0};
    add_whole_label(ctx, &whole, data, tree);
    add_shortened(ctx, out, text_string(&whole), room);
    out->failed |= whole.failed;
    text_release(&whole);
}

void add_tree_facts(phylonn_context *ctx, text_buffer *out, const plot_data *data,
                    const plot_tree *tree)
{
    const double *numbers = tree->first.numbers;
    if (!(numbers[TIPS] > 0)) return;
    text_printf(ctx, out, ": %.10g tips", numbers[TIPS]);
    if (numbers[SPECIES] > 0) text_printf(ctx, out, ", %.10g species", numbers[SPECIES]);
    if (!(numbers[CROWN_AGE] > 0)) return;
    text_add(ctx, out, ", crown age ");
    markup_number(ctx, out, numbers[CROWN_AGE], 3);
    if (data->unit) text_printf(ctx, out, " %s", data->unit);
}
