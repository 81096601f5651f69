/* Numbers to and from text, the same in every locale. */
#ifndef PHYLONN_CORE_NUMBER_H
#define PHYLONN_CORE_NUMBER_H

#include "os/locale.h"

enum { NUMBER_SIZE = 40, NUMBER_DIGITS = 12 };

/* Reads the decimal number at the start of `text`. Returns its end, or `text` itself if there is no
 * number. A number that is too large becomes infinite. */
const char *number_scan(const char *text, double *out);

/* Reads `text` as one number with any blanks around it, or as "inf". Returns false if it is
 * neither. */
bool number_parse(const char *text, double *out);

/* Writes a finite `value` to NUMBER_DIGITS significant digits, and returns the length. */
int number_format(char buffer[NUMBER_SIZE], double value);

/* Writes a finite `value` with as many digits as it takes to read it back unchanged, and returns
 * the length. */
int number_format_exact(char buffer[NUMBER_SIZE], double value);

#endif
