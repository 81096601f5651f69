#include "figure/drawing.h"

#include "core/output.h"
#include "run/output.h"

#include <math.h>
#include <string.h>

static const table_column columns[] = {
    {"name", PHYLONN_TEXT}, {"caption", PHYLONN_TEXT}, {"svg", PHYLONN_TEXT}};

void drawing_begin(drawing *d, double height)
{
    text_truncate(&d->svg, 0);
    DRAW(d,
         "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d "
         "%.0f\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" fill=\"" INK "\">\n"
         "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
         FIGURE_WIDTH, height, FIGURE_WIDTH, height);
}

phylonn_status drawing_end(drawing *d, const char *name, const char *caption)
{
    DRAW(d, "<desc>");
    markup_add(d->ctx, &d->svg, caption, strlen(caption));
    DRAW(d, "</desc>\n</svg>\n");
    RETURN_IF_FAILED(text_status(d->ctx, &d->svg));
    RETURN_IF_FAILED(text_status(d->ctx, &d->label));
    return drawing_add(d, name, caption, d->svg.data);
}

phylonn_status drawing_add(drawing *d, const char *name, const char *caption, const char *svg)
{
    if (!d->figures)
        RETURN_IF_FAILED(table_create(d->ctx, columns, COUNT_OF(columns), &d->figures));
    table_add_text(d->ctx, d->figures, name);
    table_add_text(d->ctx, d->figures, caption);
    table_add_text(d->ctx, d->figures, svg);
    return table_status(d->ctx, d->figures);
}

phylonn_status drawing_send(drawing *d, phylonn_status status, phylonn_table_sink sink, void *user)
{
    text_release(&d->svg);
    text_release(&d->label);
    if (status == PHYLONN_OK && !d->figures)
        status = table_create(d->ctx, columns, COUNT_OF(columns), &d->figures);
    return table_send(d->ctx, status, d->figures, sink, user);
}

void draw_text(drawing *d, double x, double y, text_style style, const char *text)
{
    size_t length = strlen(text);
    bool is_cut = style.room > 0 && text_width(text) * style.size > style.room + 0.01;
    DRAW(d, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%g\" text-anchor=\"%s\"%s%s>", x, y,
         style.size, style.anchor, style.attributes ? " " : "",
         style.attributes ? style.attributes : "");
    markup_add(d->ctx, &d->svg, text,
               is_cut ? text_fitting(text, style.room / style.size - 1) : length);
    DRAW(d, "%s</text>\n", is_cut ? "\xE2\x80\xA6" : "");
}

void end_path(drawing *d, pen with)
{
    static const char *const styles[] = {
        [SOLID] = "fill=\"none\" stroke-width=\"1.6\" stroke-linejoin=\"round\" stroke",
        [DASHED] = "fill=\"none\" stroke-width=\"1.6\" stroke-dasharray=\"5 3\" stroke",
        [THIN] = "fill=\"none\" stroke-width=\"0.7\" stroke",
        [BAND] = "fill-opacity=\"0.25\" fill",
        [BLOCK] = "fill",
        [DOT] = "fill=\"none\" stroke-width=\"5\" stroke-linecap=\"round\" stroke"};
    DRAW(d, "\" %s=\"%s\"/>\n", styles[with.kind], with.colour);
}

void draw_legend(drawing *d, const legend_entry *entries, int64_t count)
{
    double x = 58;
    for (const legend_entry *entry = entries; entry < entries + count; entry++) {
        mark kind = entry->with.kind;
        DRAW(d, "<path d=\"M%.1f %s", x,
             kind == BAND || kind == BLOCK ? "8h22v10h-22z"
             : kind == DOT                 ? "13m15 0h0.01"
                                           : "13h22");
        end_path(d, entry->with);
        draw_text(
            d, x + 27, 17,
            (text_style){LABEL_SIZE - 1, "start", fmax(LABEL_SIZE, FIGURE_WIDTH - x - 31), NULL},
            entry->text);
        x += 38 + text_width(entry->text) * (LABEL_SIZE - 1);
    }
}

static phylonn_status save_figure(phylonn_context *ctx, const char *folder, const char *name,
                                  const char *svg, text_buffer *path)
{
    if (!name || !svg || !*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a figure needs its `svg`, and a `name` of letters, digits and hyphens");
    text_truncate(path, 0);
    text_printf(ctx, path, "%s/%s.svg", folder, name);
    RETURN_IF_FAILED(text_status(ctx, path));
    return output_save(ctx, path->data, svg, strlen(svg));
}

phylonn_status phylonn_figures_save(phylonn_context *ctx, const phylonn_table *figures,
                                    const char *folder)
{
    if (!ctx || !folder) return ctx_null_argument(ctx, __func__);
    RETURN_IF_FAILED(folder_make(ctx, folder));
    text_buffer path = {0};
    phylonn_status status = PHYLONN_OK;
    for (int64_t row = 0; status == PHYLONN_OK && row < phylonn_table_rows(figures); row++)
        status = save_figure(
            ctx, folder, phylonn_table_text(figures, row, phylonn_table_find(figures, "name")),
            phylonn_table_text(figures, row, phylonn_table_find(figures, "svg")), &path);
    text_release(&path);
    return status;
}
