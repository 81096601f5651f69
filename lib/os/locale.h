/* Conversions of text that must not depend on the host program's locale. */
#ifndef PHYLONN_OS_LOCALE_H
#define PHYLONN_OS_LOCALE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Formats as vsnprintf() does, but always with a decimal point. */
int format_in_c_locale(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* Reads a number as strtod() does, but always with a decimal point. */
double parse_in_c_locale(const char *text);

/* A converter from UTF-16, which starts with a byte order mark, to UTF-8. */
typedef struct os_utf16 os_utf16;

/* Makes a converter. Returns 0, or else an errno value and leaves `*converter` NULL. */
int os_utf16_open(os_utf16 **converter);

/* Converts the whole characters among the `*left` bytes at `*from`, and advances all three
 * arguments. `*to` needs room for twice as many bytes. Returns false if the text is damaged. */
bool os_utf16_convert(os_utf16 *converter, char **from, size_t *left, char **to);

/* Frees a converter, which may be NULL. */
void os_utf16_close(os_utf16 *converter);

#endif
