/* The tree with the probability of each state of a trait at its nodes. */
#include "figure/plot/plots.h"
#include "figure/plot/table_tree.h"

#include <math.h>
#include <stdio.h>

/* A branch takes a state's colour if that state is at least this probable at its young end. */
#define COLOURED_AT 0.8
#define UNSURE "#BBBBBB"
#define PIE_RADIUS 4.5

typedef struct node_states {
    double probabilities[MOST_DRAWN_STATES];
    bool is_given[MOST_DRAWN_STATES];
} node_states;

/* Reads the probabilities, and shades the branches. Shade 0 is for those that are unsure. */
static phylonn_status read_states(const plot_data *data, table_tree *read, node_states *states)
{
    const result_table *from = &data->from;
    for (const node_row *own = read->rows; own < read->rows + read->row_count; own++) {
        const int state = find_state(data, result_text(from, own->row, STATE));
        double probability;
        RETURN_IF_FAILED(result_number(from, own->row, PROBABILITY, &probability));
        node_states *at = &states[own->node];
        /* Rounding may take a probability just past 1. */
        if (state < 0 || !(probability >= 0 && probability < 1.001))
            return refuse_row(from, own->row,
                              "this row needs a state, and a probability from 0 to 1");
        if (at->is_given[state]) return refuse_row(from, own->row, REPEATED_NODE);
        at->is_given[state] = true;
        at->probabilities[state] = probability;
        if (probability >= COLOURED_AT) read->drawn.nodes[own->node].shade = 1 + state;
    }
    return PHYLONN_OK;
}

/* Draws a disc in the colour of the most probable state, and a slice over it for each other. */
static void draw_pie(drawing *d, figure_point at, const double *probabilities, int count)
{
    int best = 0;
    double sum = 0, start = 0;
    for (int i = 0; i < count; i++) {
        if (probabilities[i] > probabilities[best]) best = i;
        sum += probabilities[i];
    }
    const bool is_whole = sum > 0.99; /* Otherwise the table lacks some state's row. */
    DRAW(d,
         "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"%s\" stroke=\"#fff\" "
         "stroke-width=\"0.6\"/>\n",
         at.x, at.y, PIE_RADIUS + 0.3, is_whole ? state_colour(best) : UNSURE);
    for (int i = 0; i < count; i++) {
        const double share = probabilities[i] / fmax(sum, 1), end = start + 2 * M_PI * share;
        if (share >= 0.01 && !(is_whole && i == best)) {
            DRAW(d, "<path d=\"M%.1f %.1fL%.2f %.2fA%g %g 0 %d 1 %.2f %.2fz", at.x, at.y,
                 at.x + PIE_RADIUS * sin(start), at.y - PIE_RADIUS * cos(start), PIE_RADIUS,
                 PIE_RADIUS, share > 0.5, at.x + PIE_RADIUS * sin(end),
                 at.y - PIE_RADIUS * cos(end));
            end_path(d, (pen){state_colour(i), BLOCK});
        }
        start = end;
    }
}

static void draw_states(sheet *s, const plot_tree *tree, table_tree *read,
                        const node_states *states)
{
    const plot_data *data = s->data;
    const char *trait = result_text(&data->from, tree->rows[0], TRAIT);
    branch_shade shades[1 + MOST_DRAWN_STATES] = {{UNSURE, COLOURED_WEIGHT}};
    if (trait) draw_note(s, WORDS(s, "Ancestral states of the trait %s", trait));
    s->key_x = 0;
    for (int i = 0; i < data->state_count; i++) {
        branch_shade *shade = &shades[1 + i];
        (void)snprintf(shade->colour, sizeof shade->colour, "%s", state_colour(i));
        shade->weight = COLOURED_WEIGHT;
        add_key_entry(s, (pen){shade->colour, BLOCK}, data->states[i]);
    }
    add_key_entry(s, (pen){UNSURE, BLOCK}, "uncertain");
    s->y += 10;
    draw_table_tree(s, read, shades, 1 + data->state_count);
    const tree_drawing *drawn = &read->drawn;
    const bool has_pies = drawn->nodes[0].tips <= MOST_NAMED_TIPS;
    for (int64_t i = 0; has_pies && i < drawn->count; i++)
        draw_pie(&s->d, tree_point(drawn, drawn->nodes[i].age, drawn->nodes[i].place),
                 states[i].probabilities, data->state_count);
    if (has_pies) draw_note(s, "Each pie shows the probability of each state at its node.");
    draw_note(s,
              WORDS(s,
                    "A branch has a state's colour if that state has a probability of %g or more "
                    "at its young end.",
                    COLOURED_AT));
    draw_tree_omissions(s, tree, read);
}

phylonn_status plot_ancestral_states(sheet *s, const plot_tree *tree)
{
    table_tree read = {0};
    node_states *states = NULL;
    phylonn_status status = table_tree_read(s->data, tree, &read);
    if (status == PHYLONN_OK) states = mem_zeroed(s->d.ctx, read.drawn.count, sizeof *states);
    if (status == PHYLONN_OK && !states) status = PHYLONN_ERR_MEMORY;
    if (status == PHYLONN_OK) status = read_states(s->data, &read, states);
    if (status == PHYLONN_OK) draw_states(s, tree, &read, states);
    mem_free(states);
    table_tree_release(&read);
    return status;
}
