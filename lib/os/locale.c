#include "os/locale.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* These two change only the calling thread's locale, and then put it back. */
int format_in_c_locale(char *buffer, size_t size, const char *format, va_list arguments)
{
    locale_t previous = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    const int length = vsnprintf(buffer, size, format, arguments);
    freelocale(uselocale(previous));
    return length;
}

double parse_in_c_locale(const char *text)
{
    locale_t previous = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    const double value = strtod(text, NULL);
    freelocale(uselocale(previous));
    return value;
}

int os_utf16_open(os_utf16 **converter)
{
    iconv_t opened = iconv_open("UTF-8", "UTF-16");
    *converter = (intptr_t)opened == -1 ? NULL : (os_utf16 *)opened;
    return *converter ? 0 : errno;
}

bool os_utf16_convert(os_utf16 *converter, char **from, size_t *left, char **to)
{
    size_t room = 2 * *left;
    return iconv((iconv_t)converter, from, left, to, &room) != (size_t)-1 || errno != EILSEQ;
}

void os_utf16_close(os_utf16 *converter)
{
    if (converter) iconv_close((iconv_t)converter);
}
