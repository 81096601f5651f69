/* The count of Laplacian eigenvalues, with a shift in each lane and one division for each split. */
#include "cpu/vector.h"

void IN_VARIANT(count_eigenvalues)(const spectrum_node *nodes, int64_t count,
                                   const double *restrict shifts, double *restrict below)
{
    _Alignas(vector) double stack[SPECTRUM_DEPTH][SPECTRUM_SHIFTS],
        negatives[SPECTRUM_SHIFTS] = {0};
    int64_t height = 0;
    for (const spectrum_node *node = nodes; node < nodes + count; node++) {
        const double farness = node->farness, link = 2 * node->length;
        if (node->is_tip) {
            for (int i = 0; i < SPECTRUM_SHIFTS; i++) stack[height][i] = farness - shifts[i] + link;
            height++;
            continue;
        }
        if (height < 2) break; /* not a tree */
        double *restrict left = stack[height - 2];
        const double *restrict right = stack[--height];
        for (int i = 0; i < SPECTRUM_SHIFTS; i++) {
            double own = farness - shifts[i], both = left[i] * right[i], p = left[i] + right[i];
            p = p == 0 ? 1e-30 : p;
            double pq = both + own * p;
            pq = pq == 0 ? 1e-30 * p : pq;
            negatives[i] += pq < 0 ? 1 : (p < 0 ? 2 : 0);
            left[i] = both * own / pq + link;
        }
    }
    memcpy(below, negatives, sizeof negatives);
}
