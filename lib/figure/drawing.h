/* An SVG figure. It is styled by attributes alone, so that it looks the same in a page, in a file
 * and in a drawing program. At a journal's full width its text is 7 to 9 points. */
#ifndef PHYLONN_FIGURE_DRAWING_H
#define PHYLONN_FIGURE_DRAWING_H

#include "figure/markup.h"
#include "table/table.h"

enum { FIGURE_WIDTH = 720, LABEL_SIZE = 12, TICK_SIZE = 10, LEGEND_HEIGHT = 26 };

/* From the palette of Okabe and Ito, which colour-blind readers can tell apart. */
#define INK "#222222"
#define GREY "#999999"
#define BLUE "#0072B2"
#define ORANGE "#E69F00"
#define GREEN "#009E73"
#define PINK "#CC79A7"
#define RED "#D55E00"

/* Start from {ctx}; it can be begun again and again. A failure shows when it is ended. */
typedef struct drawing {
    phylonn_context *ctx;
    text_buffer svg, label;
    phylonn_table *figures;
} drawing;

#define DRAW(d, ...) text_printf((d)->ctx, &(d)->svg, __VA_ARGS__)

void drawing_begin(drawing *d, double height);

/* Add it to `d->figures`. */
phylonn_status drawing_end(drawing *d, const char *name, const char *caption);

enum { FIGURE_NAME, FIGURE_CAPTION, FIGURE_SVG };

/* Release the drawing, and hand its figures to `*out`, or to a sink, unless `status` is a failure.
 */
phylonn_status drawing_deliver(drawing *d, phylonn_status status, phylonn_table **out);
phylonn_status drawing_send(drawing *d, phylonn_status status, phylonn_table_sink sink, void *user);

/* Text that lasts until the next call. */
#define LABEL(d, ...)                                                                              \
    (text_truncate(&(d)->label, 0), text_printf((d)->ctx, &(d)->label, __VA_ARGS__),               \
     text_string(&(d)->label))

typedef struct text_style {
    double size;
    const char *anchor;     /* "start", "middle" or "end" */
    double room;            /* longer text is cut short; 0 for no bound */
    const char *attributes; /* any others, or NULL */
} text_style;

void draw_text(drawing *d, double x, double y, text_style style, const char *text);

typedef enum mark { SOLID, DASHED, THIN, BAND, BLOCK, DOT } mark;

typedef struct pen {
    const char *colour;
    mark kind;
} pen;

/* Finish a path whose data were begun with `<path d="`. */
void end_path(drawing *d, pen with);

typedef struct legend_entry {
    pen with;
    const char *text;
} legend_entry;

/* In a row along the top, LEGEND_HEIGHT high. */
void draw_legend(drawing *d, const legend_entry *entries, int64_t count);

#endif
