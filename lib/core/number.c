#include "core/number.h"

#include "core/characters.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Each is exact as a double. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { LARGEST_EXACT_POWER = 22 };

static __attribute__((format(printf, 2, 3))) int format_slowly(char buffer[NUMBER_SIZE],
                                                               const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = format_in_c_locale(buffer, NUMBER_SIZE, format, arguments);
    va_end(arguments);
    return length;
}

static const char *scan_digits(const char *at, uint64_t *value)
{
    uint64_t sum = *value;
    for (; is_digit(*at); at++) sum = sum * 10 + (uint64_t)(*at - '0');
    *value = sum;
    return at;
}

static const char *scan_exponent(const char *at, int64_t *exponent)
{
    if (*at != 'e' && *at != 'E') return at;
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit)) return at;
    int64_t value = 0;
    for (; is_digit(*digit); digit++)
        if (value < INT32_MAX) value = value * 10 + (*digit - '0');
    *exponent += at[1] == '-' ? -value : value;
    return digit;
}

const char *number_scan(const char *text, double *out)
{
    const char *first = text + (*text == '-' || *text == '+');
    uint64_t mantissa = 0;
    const char *at = scan_digits(first, &mantissa);
    int64_t digits = at - first, exponent = 0;
    if (*at == '.') {
        const char *fraction = at + 1;
        at = scan_digits(fraction, &mantissa);
        digits += at - fraction;
        exponent = fraction - at;
    }
    if (digits == 0) return text;
    at = scan_exponent(at, &exponent);

    /* One operation on two exact doubles rounds correctly (Clinger 1990). */
    if (digits <= 19 && mantissa <= UINT64_C(1) << 53 && llabs(exponent) <= LARGEST_EXACT_POWER) {
        double value = exponent < 0 ? (double)mantissa / powers_of_ten[-exponent]
                                    : (double)mantissa * powers_of_ten[exponent];
        *out = *text == '-' ? -value : value;
        return at;
    }
    *out = parse_in_c_locale(text);
    return at;
}

bool number_parse(const char *text, double *out)
{
    text = skip_blanks(text);
    if (same_word(text, "inf") || same_word(text, "infinity")) {
        *out = INFINITY;
        return true;
    }
    const char *end = number_scan(text, out);
    return end != text && *skip_blanks(end) == '\0';
}

int number_format(char buffer[NUMBER_SIZE], double value)
{
    double size = fabs(value);
    if (!(size >= 1e-5 && size < 1e11)) return format_slowly(buffer, "%.*g", NUMBER_DIGITS, value);

    /* Five times faster than printf, which would otherwise take most of `simulate`. */
    int decimals = NUMBER_DIGITS - 1;
    while (size * powers_of_ten[decimals] >= powers_of_ten[NUMBER_DIGITS]) decimals--;
    while (size * powers_of_ten[decimals] < powers_of_ten[NUMBER_DIGITS - 1]) decimals++;
    uint64_t scaled = (uint64_t)llrint(size * powers_of_ten[decimals]);
    for (; decimals > 0 && scaled % 10 == 0; decimals--) scaled /= 10;

    char *end = buffer + NUMBER_SIZE, *at = end;
    for (int place = 0; place < decimals; place++, scaled /= 10) *--at = (char)('0' + scaled % 10);
    if (decimals > 0) *--at = '.';
    do {
        *--at = (char)('0' + scaled % 10);
        scaled /= 10;
    } while (scaled);
    if (value < 0) *--at = '-';
    int length = (int)(end - at);
    memmove(buffer, at, (size_t)length);
    buffer[length] = '\0';
    return length;
}

int number_format_exact(char buffer[NUMBER_SIZE], double value)
{
    int length = number_format(buffer, value);
    for (int digits = 15; digits <= 17; digits++) {
        double back = NAN;
        number_scan(buffer, &back);
        if (back == value) break;
        length = format_slowly(buffer, "%.*g", digits, value);
    }
    return length;
}
