/* The rates of each tip, with their intervals. */
#include "figure/plot/plots.h"
#include "figure/tree_drawing.h"

#include <math.h>
#include <stdlib.h>

enum { RATES = 3, NAME_FONT = 9, NAMED_ROW = 12, MOST_NAME_WIDTH = 190, PANEL_GAP = 32 };
enum { MOST_LINES = 400, UNNAMED_HEIGHT = 800 };

static const struct {
    const char *name, *title;
} rates[RATES] = {{"lambda", "lambda (speciation)"}, {"mu", "mu (extinction)"}, {"net", "net"}};

/* One tip, or at first one of its rows. A number that the table lacks is NaN. */
typedef struct tip_line {
    const char *name;
    int64_t first_row;
    unsigned has_rates; /* Bit i is set if it has a row for rate i. */
    struct {
        double lower, estimate, upper;
    } values[RATES];
} tip_line;

typedef struct tip_lines {
    tip_line *lines;
    int64_t count;
} tip_lines;

static int compare_rows(const void *left, const void *right)
{
    const tip_line *a = left, *b = right;
    return (a->first_row > b->first_row) - (a->first_row < b->first_row);
}

static int compare_names(const void *left, const void *right)
{
    const int by_name = strcmp(((const tip_line *)left)->name, ((const tip_line *)right)->name);
    return by_name ? by_name : compare_rows(left, right);
}

static phylonn_status read_line(const result_table *from, int64_t row, tip_line *out)
{
    const char *name = result_text(from, row, TIP);
    plot_row read;
    RETURN_IF_FAILED(read_plot_row(from, row, &read));
    *out = (tip_line){name ? name : "", .first_row = row};
    for (int i = 0; i < RATES; i++) {
        const bool is_own = same_text(result_text(from, row, PARAMETER), rates[i].name);
        out->has_rates |= (unsigned)is_own << i;
        double *values[] = {&out->values[i].lower, &out->values[i].estimate, &out->values[i].upper};
        const double given[] = {read.numbers[LOWER], read.numbers[ESTIMATE], read.numbers[UPPER]};
        for (int j = 0; j < COUNT_OF(values); j++)
            *values[j] = is_own && isfinite(given[j]) ? given[j] : (double)NAN;
    }
    if (out->has_rates) return PHYLONN_OK;
    return refuse_row(from, row, "the parameter of a tip must be lambda, mu or net");
}

/* Joins the rows of each tip, and leaves the tips in the order in which they first appear. */
static void join_rows(tip_lines *all)
{
    tip_line *lines = all->lines;
    qsort(lines, (size_t)all->count, sizeof *lines, compare_names);
    int64_t last = 0;
    for (const tip_line *next = lines + 1; next < lines + all->count; next++) {
        if (!same_text(next->name, lines[last].name) || (next->has_rates & lines[last].has_rates)) {
            lines[++last] = *next;
            continue;
        }
        lines[last].has_rates |= next->has_rates;
        for (int i = 0; i < RATES; i++)
            if (next->has_rates >> i & 1) lines[last].values[i] = next->values[i];
    }
    all->count = last + 1;
    qsort(lines, (size_t)all->count, sizeof *lines, compare_rows);
}

/* The axis always holds 0, so that a small difference between tips looks small. */
static plot_axis rate_axis(const tip_lines *all, int rate, const char *label)
{
    double low = 0, high = 0;
    for (const tip_line *line = all->lines; line < all->lines + all->count; line++) {
        low = fmin(low, fmin(line->values[rate].lower, line->values[rate].estimate));
        high = fmax(high, fmax(line->values[rate].upper, line->values[rate].estimate));
    }
    return axis_around(low, high, false, label);
}

static void draw_rate(const panel *p, const tip_lines *all, int rate, double row)
{
    drawing *d = p->d;
    draw_text(d, p->left, p->top - 7, (text_style){LABEL_SIZE, "start", p->width + 14, BOLD_TEXT},
              rates[rate].title);
    panel_draw_axes(p);
    panel_segment(p, 0, 0, 0, 1, (pen){GREY, THIN});
    for (int is_point = 0; is_point <= 1; is_point++) {
        DRAW(d, "<path d=\"M0 0");
        for (int64_t i = 0; i < all->count; i++) {
            const double y = p->top + ((double)i + 0.5) * row;
            const double lower = all->lines[i].values[rate].lower,
                         upper = all->lines[i].values[rate].upper,
                         estimate = all->lines[i].values[rate].estimate;
            if (is_point && !isnan(estimate)) DRAW(d, "M%.1f %.1fh0.01", panel_x(p, estimate), y);
            if (!is_point && lower < upper)
                DRAW(d, "M%.1f %.1fH%.1f", panel_x(p, lower), y, panel_x(p, upper));
        }
        DRAW(d, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.1f\" stroke-linecap=\"round\"/>\n",
             is_point ? BLUE : GREY, is_point ? fmin(1 + row, 5) : fmin(row / 2, 1.2));
    }
}

/* Draws the tips' names, and returns their width. */
static double draw_names(sheet *s, const tip_lines *all)
{
    double width = 0;
    for (int64_t i = 0; i < all->count; i++) {
        const phrase name = readable_name(all->lines[i].name);
        width = fmax(width, NAME_FONT * text_width(name.text));
        draw_text(&s->d, SHEET_MARGIN, s->y + ((double)i + 0.5) * NAMED_ROW + 3,
                  (text_style){NAME_FONT, "start", MOST_NAME_WIDTH, "font-style=\"italic\""},
                  name.text);
    }
    return fmin(width, MOST_NAME_WIDTH);
}

static void draw_tips(sheet *s, const plot_tree *tree, tip_lines *all)
{
    const int64_t tips = all->count, stride = parts_of(tips, MOST_LINES);
    all->count = parts_of(tips, stride);
    unsigned has_rates = 0;
    for (int64_t i = 0; i < all->count; i++) {
        all->lines[i] = all->lines[i * stride];
        has_rates |= all->lines[i].has_rates;
    }
    int across = 0;
    for (int i = 0; i < RATES; i++) across += (has_rates >> i & 1) != 0;
    const bool has_names = tips <= MOST_NAMED_TIPS;
    const double row = has_names ? NAMED_ROW : UNNAMED_HEIGHT / (double)all->count;
    const phrase unit = unit_of_kind(KIND_SPECIATION, tree->unit);
    s->y += PANEL_TITLE_HEIGHT;
    panel p = {&s->d, SHEET_MARGIN + 8 + (has_names ? draw_names(s, all) : 0), s->y,
               .height = row * (double)all->count + 2, .y = {0, 1, .label = NULL}};
    p.width = (FIGURE_WIDTH - SHEET_MARGIN - 2 - p.left + PANEL_GAP) / across - PANEL_GAP;
    for (int i = 0; i < RATES; i++) {
        if (!(has_rates >> i & 1)) continue;
        p.x = rate_axis(all, i, unit.text);
        draw_rate(&p, all, i, row);
        p.left += p.width + PANEL_GAP;
    }
    s->y += p.height + AXIS_HEIGHT;
    draw_note(s, "Each point is a tip's rate today, and its line is the interval.");
    if (has_rates >> 1)
        draw_note(s, "A tree says little about extinction, so mu mostly follows its prior.");
    if (stride > 1)
        draw_note(s, WORDS(s, "The figure shows one in every %lld of the %lld tips, without names.",
                           (long long)stride, (long long)tips));
    else if (!has_names)
        draw_note(s, WORDS(s, "The tips are not named, because there are more than %d.",
                           MOST_NAMED_TIPS));
}

phylonn_status plot_tip_rates(sheet *s, const plot_tree *tree)
{
    tip_lines all = {mem_alloc(s->d.ctx, tree->row_count, sizeof *all.lines), tree->row_count};
    phylonn_status status = all.lines ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; status == PHYLONN_OK && i < all.count; i++)
        status = read_line(&s->data->from, tree->rows[i], &all.lines[i]);
    if (status == PHYLONN_OK) {
        join_rows(&all);
        draw_tips(s, tree, &all);
    }
    mem_free(all.lines);
    return status;
}
