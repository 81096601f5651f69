/* Eigenvalues and eigenvectors of a small symmetric matrix. */
#ifndef PHYLONN_MATH_EIGEN_H
#define PHYLONN_MATH_EIGEN_H

#include <stdbool.h>
#include <stdint.h>

/* `values` gets the eigenvalues, largest first. Row k of `vectors` gets the unit eigenvector of
 * value k, with its largest element positive. `matrix` is overwritten. The cost grows as the cube
 * of `size`. False if the matrix holds a number that is not finite. */
bool symmetric_eigenvectors(double *matrix, int64_t size, double *values, double *vectors);

#endif
