/* Where a tree starts and ends in text that holds other things too. */
#ifndef PHYLONN_TREE_FORMATS_BOUNDARY_H
#define PHYLONN_TREE_FORMATS_BOUNDARY_H

/* Where a tree starts on a line that begins with something else: a trace's numbers, or a name.
 * NULL for a title. `end` is the line's first semicolon, or its end. */
const char *find_tree_in_line(const char *line, const char *end);

/* The tree's semicolon; or, if it has none, the line break before whatever follows; or else the end
 * of the text. */
const char *find_tree_end(const char *start);

#endif
