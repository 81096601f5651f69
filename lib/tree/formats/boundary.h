/* Finds where a tree starts and ends in text that holds other things too. */
#ifndef PHYLONN_TREE_FORMATS_BOUNDARY_H
#define PHYLONN_TREE_FORMATS_BOUNDARY_H

/* Returns where a tree starts on a line that begins with something else, such as a name or a
 * trace's numbers. Returns NULL if the line is a title. `end` is the line's first semicolon, or its
 * end. */
const char *find_tree_in_line(const char *line, const char *end);

/* Returns the tree's semicolon. If it has none, returns the line break before whatever follows the
 * tree, or else the end of the text. */
const char *find_tree_end(const char *start);

#endif
