#include "figure/plot/shift_list.h"

#include "figure/plot/plots.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NUMBERED_SHIFTS = 99 }; /* A circle has room for two digits. */
enum { SHIFT_LINE = 2 * SHIFT_MARK_RADIUS + 2, DOT_RADIUS = 3 };
/* The left edges of the columns, and the right edge of the panel. */
enum { CLADE_X = 40, TIPS_X = 316, SUPPORT_X = 354, STATUS_X = 412 };
enum { RATIO_X = 478, JUMP_X = 524, PANEL_X = 590, PANEL_END = FIGURE_WIDTH - SHEET_MARGIN - 4 };

/* Shifts that tie in support and in tips keep the order of their rows, which is the same in either
 * table. */
static int compare_shifts(const void *left, const void *right)
{
    const listed_shift *a = left, *b = right;
    const double first = rint(100 * fmax(a->support, 0)), second = rint(100 * fmax(b->support, 0));
    if (first != second) return first > second ? -1 : 1;
    if (fmax(a->tips, 0) != fmax(b->tips, 0)) return fmax(a->tips, 0) > fmax(b->tips, 0) ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

phylonn_status shift_list_read(const result_table *from, const int64_t *rows, int64_t count,
                               shift_list *list)
{
    *list = (shift_list){mem_alloc(from->ctx, 1, sizeof *list->shifts), 0};
    if (!list->shifts) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < count; i++) {
        listed_shift shift = {.row = rows ? rows[i] : i};
        RETURN_IF_FAILED(result_number(from, shift.row, SUPPORT, &shift.support));
        RETURN_IF_FAILED(result_number(from, shift.row, RATIO, &shift.ratio));
        if (isnan(shift.support) && isnan(shift.ratio)) continue;
        RETURN_IF_FAILED(result_number(from, shift.row, JUMP_RATIO, &shift.jump_ratio));
        RETURN_IF_FAILED(result_number(from, shift.row, CLADE_TIPS, &shift.tips));
        RETURN_IF_FAILED(MEM_RESERVE(from->ctx, list->shifts, list->count + 1));
        list->shifts[list->count++] = shift;
    }
    qsort(list->shifts, (size_t)list->count, sizeof *list->shifts, compare_shifts);
    return PHYLONN_OK;
}

static void draw_circle(drawing *d, figure_point at, int radius, bool is_filled)
{
    DRAW(d, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"%s\" stroke=\"%s\"/>\n", at.x, at.y,
         radius, is_filled ? INK : "#fff", is_filled ? "#fff" : INK);
}

/* Returns the ratio that the marks and the bars show. A clade within a slow one can have sped up
 * and still be slower than the other tips, so `ratio` serves only if the table has no `jump_ratio`.
 */
static double drawn_ratio(const listed_shift *shift)
{
    return isnan(shift->jump_ratio) ? shift->ratio : shift->jump_ratio;
}

static bool is_rise(const listed_shift *shift)
{
    return !(drawn_ratio(shift) < 1);
}

void draw_shift_dot(drawing *d, figure_point at, const listed_shift *shift)
{
    draw_circle(d, at, DOT_RADIUS, is_rise(shift));
}

void draw_shift_mark(drawing *d, figure_point at, const shift_list *list, int64_t index)
{
    const bool is_filled = is_rise(&list->shifts[index]);
    draw_circle(d, at, SHIFT_MARK_RADIUS, is_filled);
    draw_text(d, at.x, at.y + 3.5,
              (text_style){TICK_SIZE, "middle", 0, is_filled ? "fill=\"#fff\"" : NULL},
              LABEL(d, "%lld", (long long)index + 1));
}

/* Returns an axis with 1 in its middle, so that a rise and a fall of one size look alike. */
static plot_axis ratio_axis(const shift_list *list, int64_t count)
{
    double reach = 4;
    for (const listed_shift *shift = list->shifts; shift < list->shifts + count; shift++) {
        const double ratio = drawn_ratio(shift);
        if (ratio > 0 && isfinite(ratio)) reach = fmax(reach, fmax(ratio, 1 / ratio));
    }
    return axis_around(1 / reach, reach, true, "Change in rate");
}

static phylonn_status draw_shift_line(sheet *s, const panel *p, const shift_list *list,
                                      int64_t index)
{
    const listed_shift *shift = &list->shifts[index];
    const lane line = {.y = p->top + ((double)index + 0.5) * SHIFT_LINE};
    const char *status = result_text(&s->data->from, shift->row, STATUS);
    phrase name;
    RETURN_IF_FAILED(read_branch_name(&s->data->from, shift->row, &name));
    draw_shift_mark(&s->d, (figure_point){SHEET_MARGIN + SHIFT_MARK_RADIUS, line.y}, list, index);
    draw_lane_text(s, &line, CLADE_X, TIPS_X - CLADE_X - 6, name.text);
    draw_lane_number(s, &line, TIPS_X, shift->tips);
    if (shift->support >= 0 && shift->support <= 1)
        draw_lane_text(s, &line, SUPPORT_X, 0, LABEL(&s->d, "%.2f", shift->support));
    draw_lane_text(s, &line, STATUS_X, RATIO_X - STATUS_X, status ? status : "");
    draw_lane_number(s, &line, RATIO_X, shift->ratio);
    if (!isnan(shift->jump_ratio)) draw_lane_number(s, &line, JUMP_X, shift->jump_ratio);
    if (!(drawn_ratio(shift) > 0)) return PHYLONN_OK;
    DRAW(&s->d, "<path d=\"M%.1f %.1fH%.1fv8H%.1fz", panel_x(p, 1), line.y - 4,
         panel_x(p, drawn_ratio(shift)), panel_x(p, 1));
    end_path(&s->d, (pen){MUTED, BLOCK});
    return PHYLONN_OK;
}

phylonn_status draw_shift_list(sheet *s, const shift_list *list, int64_t most)
{
    const int64_t count = MIN(list->count, most);
    if (!count) {
        draw_note(s, "No branch has enough support for a shift in rates.");
        return PHYLONN_OK;
    }
    s->y += PANEL_TITLE_HEIGHT;
    const panel p = {&s->d,
                     PANEL_X,
                     s->y,
                     PANEL_END - PANEL_X,
                     (double)count * SHIFT_LINE,
                     ratio_axis(list, count),
                     {0, 1, .label = NULL}};
    draw_column_heading(&p, SHEET_MARGIN, "Shift in the clade spanned by");
    draw_column_heading(&p, TIPS_X, "tips");
    draw_column_heading(&p, SUPPORT_X, "support");
    draw_column_heading(&p, STATUS_X, "status");
    draw_column_heading(&p, RATIO_X, "ratio");
    draw_column_heading(&p, JUMP_X, "jump ratio");
    panel_draw_axes(&p);
    panel_segment(&p, 1, 0, 1, 1, (pen){GREY, THIN});
    for (int64_t i = 0; i < count; i++) RETURN_IF_FAILED(draw_shift_line(s, &p, list, i));
    s->y += p.height + AXIS_HEIGHT - 8;
    draw_note(s,
              "The ratio is the speciation rate of the clade's tips over that of the other tips.");
    draw_note(
        s, "The jump ratio is the speciation rate just after the shift over that just before it.");
    draw_note(s, "A black circle marks a rise in the rate, and a white circle marks a fall.");
    if (count < list->count)
        draw_note(s, WORDS(s,
                           "The list has the %lld best supported of the %lld shifts. Of two with "
                           "equal support, the larger clade comes first.",
                           (long long)count, (long long)list->count));
    return PHYLONN_OK;
}

phylonn_status plot_shifts(sheet *s, const plot_tree *tree)
{
    const result_table *from = &s->data->from;
    double differ;
    RETURN_IF_FAILED(result_number(from, tree->rows[0], DIFFER, &differ));
    if (differ >= 0 && differ <= 1)
        draw_note(s,
                  WORDS(s, "The probability that rates differ between lineages is %.3f.", differ));
    shift_list list = {0};
    phylonn_status status = shift_list_read(from, tree->rows, tree->row_count, &list);
    if (status == PHYLONN_OK) status = draw_shift_list(s, &list, MOST_NUMBERED_SHIFTS);
    mem_free(list.shifts);
    return status;
}
