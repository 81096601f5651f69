/* The mean of simulated values, and its standard error. */
#ifndef PHYLONN_TESTS_RUNNING_MEAN_H
#define PHYLONN_TESTS_RUNNING_MEAN_H

#include <math.h>

typedef struct running {
    double count, sum, squares;
} running;

static inline void observe(running *values, double x)
{
    values->count++;
    values->sum += x;
    values->squares += x * x;
}

static inline double mean_of(running values)
{
    return values.sum / values.count;
}

static inline double error_of(running values)
{
    return sqrt((values.squares / values.count - pow(mean_of(values), 2)) / values.count);
}

#endif
