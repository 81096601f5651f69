/* Eigenvalues and eigenvectors of a small symmetric matrix. */
#ifndef PHYLONN_MATH_EIGEN_H
#define PHYLONN_MATH_EIGEN_H

#include <stdbool.h>
#include <stdint.h>

/* Computes the eigenvalues of `matrix`, largest first, and overwrites it. Row k of `vectors` gets
 * the unit eigenvector of value k, with its largest element positive. The cost grows as the cube of
 * `size`. Returns false if the matrix holds a number that is not finite. */
bool symmetric_eigenvectors(double *matrix, int64_t size, double *values, double *vectors);

#endif
