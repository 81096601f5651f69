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
#define RED "#D55E00"

/* The figure that is being drawn, and the table of those that are finished. It starts with only
 * `ctx` set. Its errors are sticky: drawing_end() reports them. */
typedef struct drawing {
    phylonn_context *ctx;
    text_buffer svg, label;
    phylonn_table *figures;
} drawing;

/* Appends formatted SVG to the figure. */
#define DRAW(d, ...) text_printf((d)->ctx, &(d)->svg, __VA_ARGS__)

/* Begins a figure that is FIGURE_WIDTH wide. */
void drawing_begin(drawing *d, double height);

/* Ends the figure, and adds it to `d->figures` as a row. */
phylonn_status drawing_end(drawing *d, const char *name, const char *caption);

/* Adds a figure that is already finished to `d->figures`. */
phylonn_status drawing_add(drawing *d, const char *name, const char *caption, const char *svg);

/* The columns of a table of figures. */
enum { FIGURE_NAME, FIGURE_CAPTION, FIGURE_SVG };

/* Releases the drawing. Unless `status` is a failure, it passes the figures to a sink. */
phylonn_status drawing_send(drawing *d, phylonn_status status, phylonn_table_sink sink, void *user);

/* Formats a text, which lasts until the next use of LABEL. */
#define LABEL(d, ...)                                                                              \
    (text_truncate(&(d)->label, 0), text_printf((d)->ctx, &(d)->label, __VA_ARGS__),               \
     text_string(&(d)->label))

typedef struct figure_point {
    double x, y;
} figure_point;

typedef struct text_style {
    double size;
    const char *anchor;     /* "start", "middle" or "end" */
    double room;            /* longer text is cut short; 0 for no bound */
    const char *attributes; /* any others, or NULL */
} text_style;

/* Draws a line of text, which may be a user's, with its anchor at (x, y). */
void draw_text(drawing *d, double x, double y, text_style style, const char *text);

/* The ways to paint a path. BAND and BLOCK fill it, and BAND is translucent. */
typedef enum mark { SOLID, DASHED, THIN, BAND, BLOCK, DOT } mark;

typedef struct pen {
    const char *colour;
    mark kind;
} pen;

/* Finishes a path whose data were begun with `<path d="`. */
void end_path(drawing *d, pen with);

typedef struct legend_entry {
    pen with;
    const char *text;
} legend_entry;

/* Draws a legend along the top of the figure, in a row that is LEGEND_HEIGHT high. */
void draw_legend(drawing *d, const legend_entry *entries, int64_t count);

#endif
