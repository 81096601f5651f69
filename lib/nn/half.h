/* Half-precision numbers (IEEE 754 binary16), in which a weight file may store its weights. */
#ifndef PHYLONN_NN_HALF_H
#define PHYLONN_NN_HALF_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The bits of a half, moved to their places in a float, give a number that is smaller by this
 * factor. That holds for subnormal halves too. */
#define HALF_SCALE 0x1p112F

static inline float half_to_float(uint16_t half)
{
    const uint32_t bits = (uint32_t)(half & 0x8000) << 16 | (uint32_t)(half & 0x7FFF) << 13;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value * HALF_SCALE;
}

/* Returns the nearest half. A value beyond the largest half becomes that. */
static inline uint16_t half_from_float(float value)
{
    const float scaled = fminf(fabsf(value), 65504) / HALF_SCALE;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((signbit(value) ? 0x8000U : 0U) | (bits + 0x1000) >> 13);
}

#endif
