/* GFLOP/s of our matrix product, on one thread, for each instruction set. */
#include "clock.h"
#include "kernels.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST = 2048 };

static double speed_of(const kernel_table *kernels, const product *p)
{
    double best = 0, work = 2e-9 * (double)(p->rows * p->columns * p->inner);
    for (double start = seconds_now(), before = start; before - start < 0.3;) {
        kernels->multiply(NULL, p);
        double after = seconds_now();
        if (work / (after - before) > best) best = work / (after - before);
        before = after;
    }
    return best;
}

int main(void)
{
    static const struct {
        int rows, columns, inner;
        bool transpose_a, transpose_b;
        const char *use;
    } shapes[] = {{1, 192, 192, false, false, "one tree"},
                  {128, 192, 192, false, false, "forward"},
                  {192, 192, 128, true, false, "weight gradient"},
                  {128, 192, 192, false, true, "input gradient"},
                  {512, 512, 512, false, false, "square"},
                  {LARGEST, LARGEST, LARGEST, false, false, "square"},
                  {LARGEST, LARGEST, LARGEST, true, false, "square, transposed"}};
    const size_t size = (size_t)LARGEST * LARGEST;
    float *space = aligned_alloc(64, 3 * size * sizeof *space);
    if (!space) return EXIT_FAILURE;
    for (size_t i = 0; i < 3 * size; i++) space[i] = (float)(i % 7) - 3;
    cpu_variant variants[MAX_CPU_VARIANTS];
    int count = cpu_variants(variants);
    for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
        int rows = shapes[s].rows, columns = shapes[s].columns, inner = shapes[s].inner;
        product p = {space,
                     space + size,
                     space + 2 * size,
                     rows,
                     columns,
                     inner,
                     columns,
                     shapes[s].transpose_a ? rows : inner,
                     shapes[s].transpose_b ? inner : columns,
                     shapes[s].transpose_a,
                     shapes[s].transpose_b,
                     false};
        printf("%4d x %4d x %4d %-19s", rows, columns, inner, shapes[s].use);
        for (int v = 0; v < count; v++)
            if (variants[v].supported)
                printf("  %s %3.0f", variants[v].instructions, speed_of(variants[v].kernels, &p));
        printf("\n");
    }
    free(space);
    return EXIT_SUCCESS;
}
