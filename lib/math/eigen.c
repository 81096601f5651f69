/* Jacobi's method: each rotation makes one element off the diagonal 0, and a few sweeps over them
 * all leave a diagonal matrix. It uses only arithmetic and square roots, in a fixed order, so the
 * result does not depend on the processor's vector instructions. */
#include "math/eigen.h"

#include <float.h>
#include <math.h>

enum { MOST_SWEEPS = 60 }; /* about ten are needed */

static void rotate_rows(double *restrict first, double *restrict second, int64_t size,
                        double cosine, double sine)
{
    for (int64_t i = 0; i < size; i++) {
        const double a = first[i], b = second[i];
        first[i] = cosine * a - sine * b;
        second[i] = sine * a + cosine * b;
    }
}

/* Makes the element in row p and column q zero, by the smaller of the two angles that do so. */
static void eliminate(double *matrix, double *vectors, int64_t size, int64_t p, int64_t q)
{
    double *row_p = matrix + p * size, *row_q = matrix + q * size;
    const double element = row_p[q], ratio = (row_q[q] - row_p[p]) / (2 * element);
    const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
    const double diagonal_p = row_p[p] - tangent * element;
    const double diagonal_q = row_q[q] + tangent * element;
    rotate_rows(row_p, row_q, size, cosine, sine);
    row_p[p] = diagonal_p;
    row_q[q] = diagonal_q;
    row_p[q] = row_q[p] = 0;
    for (int64_t i = 0; i < size; i++) {
        matrix[i * size + p] = row_p[i];
        matrix[i * size + q] = row_q[i];
    }
    rotate_rows(vectors + p * size, vectors + q * size, size, cosine, sine);
}

/* Eliminates each element above the diagonal. Returns whether any element was large enough to need
 * a rotation. */
static bool sweep(double *matrix, double *vectors, int64_t size, double negligible)
{
    bool has_rotated = false;
    for (int64_t p = 0; p < size; p++) {
        for (int64_t q = p + 1; q < size; q++) {
            if (fabs(matrix[p * size + q]) <= negligible) continue;
            eliminate(matrix, vectors, size, p, q);
            has_rotated = true;
        }
    }
    return has_rotated;
}

static void swap(double *first, double *second)
{
    const double held = *first;
    *first = *second;
    *second = held;
}

static void sort_by_value(double *values, double *vectors, int64_t size)
{
    for (int64_t k = 0; k < size; k++) {
        int64_t largest = k;
        for (int64_t i = k + 1; i < size; i++)
            if (values[i] > values[largest]) largest = i;
        swap(&values[k], &values[largest]);
        for (int64_t i = 0; i < size; i++)
            swap(&vectors[k * size + i], &vectors[largest * size + i]);
    }
}

static void make_largest_positive(double *vector, int64_t size)
{
    double largest = 0;
    for (int64_t i = 0; i < size; i++)
        if (fabs(vector[i]) > fabs(largest)) largest = vector[i];
    if (largest > 0) return;
    for (int64_t i = 0; i < size; i++) vector[i] = -vector[i];
}

bool symmetric_eigenvectors(double *matrix, int64_t size, double *values, double *vectors)
{
    double largest = 0;
    for (int64_t i = 0; i < size * size; i++) {
        if (!isfinite(matrix[i])) return false;
        largest = fmax(largest, fabs(matrix[i]));
        vectors[i] = i / size == i % size ? 1 : 0; /* The identity matrix. */
    }
    for (int done = 0; sweep(matrix, vectors, size, largest * DBL_EPSILON / 16); done++)
        if (done == MOST_SWEEPS) return false;
    for (int64_t k = 0; k < size; k++) {
        values[k] = matrix[k * size + k];
        make_largest_positive(vectors + k * size, size);
    }
    sort_by_value(values, vectors, size);
    return true;
}
