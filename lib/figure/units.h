/* The words that give the unit of a number. In all of them, `unit` is the user's name for the unit
 * of time, or NULL if there is none. */
#ifndef PHYLONN_FIGURE_UNITS_H
#define PHYLONN_FIGURE_UNITS_H

#include "diversification/models/model.h"

/* A short text. It has room for a few words, a parameter's name and the longest unit. */
typedef struct phrase {
    char text[256];
} phrase;

/* Returns the unit of a quantity of this kind, such as "per lineage per Myr" or "species". It is
 * empty for a plain number. */
phrase unit_of_kind(quantity_kind kind, const char *unit);

/* Returns the unit of a model's quantity `index`. */
phrase unit_of_quantity(const phylonn_model *model, int index, const char *unit);

/* Returns the label of an axis, such as "K (species)". An empty unit gets no brackets. */
phrase axis_label(const char *subject, phrase in_unit);

#endif
