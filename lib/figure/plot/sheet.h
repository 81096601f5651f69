/* A plot that is drawn from the top down: headings, panels, a key and notes. Its height is known
 * only at the end. */
#ifndef PHYLONN_FIGURE_PLOT_SHEET_H
#define PHYLONN_FIGURE_PLOT_SHEET_H

#include "figure/panel.h"
#include "figure/plot/plot_data.h"

enum { SHEET_MARGIN = 16, SMALL_SIZE = LABEL_SIZE - 1, LANE_HEIGHT = 16, SAMPLE_WIDTH = 26 };
enum { PANEL_TITLE_HEIGHT = 24, AXIS_HEIGHT = 46, NUMBER_ROOM = 52 };

/* Grey for text, which must be darker than that for lines to be read. */
#define MUTED "#666666"
#define MUTED_TEXT "fill=\"" MUTED "\""
#define BOLD_TEXT "font-weight=\"bold\""

typedef struct sheet {
    drawing d;
    const plot_data *data;
    text_buffer words; /* For a text that must outlast the drawing's own label. */
    double y;          /* All above this is taken. */
    double key_x;      /* Where the next entry of the key goes, or 0 to start a line. */
} sheet;

/* Formats a text, which lasts until the next use of WORDS. */
#define WORDS(s, ...)                                                                              \
    (text_truncate(&(s)->words, 0), text_printf((s)->d.ctx, &(s)->words, __VA_ARGS__),             \
     text_string(&(s)->words))

/* Draws a line that names a tree and gives its size and age. */
void draw_tree_heading(sheet *s, const plot_tree *tree);

/* Returns the left edge of the room that the labels of the lanes leave. */
double lanes_left(sheet *s);

/* Gives a line, from `s->y` down, to each lane that has a row for one of these parameters, and
 * labels it. Returns the height of the lines. */
double draw_lane_labels(sheet *s, const int *parameters, int count);

/* Draws the labels of all the lanes, and the title and the axis of one panel beside them, whose
 * right edge is at `right`. The results must be of a kind that has no parameters. */
panel open_lane_panel(sheet *s, const char *title, double right, plot_axis x);

/* Draws the heading of a column of text that starts at `x`, beside such a panel. */
void draw_column_heading(const panel *p, double x, const char *text);

/* Draws a p-value or another share on a lane's line, or a dash if it is missing. */
void draw_lane_number(sheet *s, const lane *fit, double x, double value);

/* Returns an empty grid that starts at `s->y`. grid_end() moves `s->y` below its cells. */
grid grid_below(sheet *s, int64_t columns, double cell_height);
void grid_end(sheet *s, const grid *cells);

/* Draws a few words on a lane's line. They start at `x`, and are cut to `room`. */
void draw_lane_text(sheet *s, const lane *fit, double x, double room, const char *text);

/* Returns a lane's model, with its method if the tree has the model twice. It uses LABEL. */
const char *lane_name(sheet *s, const lane *fit);

/* Returns the colour of the state at this place in the plot's data. */
const char *state_colour(int state);

/* Returns the colour of a row's model, or grey if its numbers should not be reported. */
const char *row_colour(const lane *fit, const plot_row *row);

/* Adds the text of an entry to the key. The caller draws its sample, which is SAMPLE_WIDTH wide,
 * rightwards from the position that is returned. */
figure_point add_key_text(sheet *s, const char *text);

/* Adds an entry whose sample is a line or a block. */
void add_key_entry(sheet *s, pen with, const char *text);

/* Adds an entry that explains the name of each built-in model in the plot. */
void add_models_to_key(sheet *s);

/* Draws a line of small text under the key. */
void draw_note(sheet *s, const char *text);

/* Says what was left out, ends the figure, and releases the sheet. It gives no figure if `status`
 * is a failure. */
phylonn_status sheet_finish(sheet *s, phylonn_status status, const char *name, const char *caption,
                            phylonn_table **out);

#endif
