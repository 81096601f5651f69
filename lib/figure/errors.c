#include "figure/errors.h"

#include "core/random.h"
#include "figure/panel.h"
#include "figure/units.h"

#include <stdio.h>

typedef enum error_view { BY_TRUTH, BY_SIZE, COVERAGE, VIEWS } error_view;

phylonn_status error_sample_add(phylonn_context *ctx, error_sample *sample, error_point point,
                                double lower, double upper)
{
    int size_class = MIN(ilogb(point.tips), COVERAGE_CLASSES - 1);
    sample->with_interval[size_class] += !isnan(lower);
    sample->covered[size_class] += lower <= point.truth && point.truth <= upper;
    if (!isfinite(point.estimate)) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, sample->points, MOST_ERROR_POINTS));
    int64_t place = sample->seen++;
    random_stream random = random_open(0, RANDOM_SELECTION, (uint64_t)place);
    if (place >= MOST_ERROR_POINTS) place = random_below(&random, sample->seen);
    if (place < MOST_ERROR_POINTS) sample->points[place] = point;
    return PHYLONN_OK;
}

static void widen(double *range, double value)
{
    range[0] = fmin(range[0], value);
    range[1] = fmax(range[1], value);
}

/* Where the truth spans powers of ten, so do the errors, and ratios show more than differences. */
static void draw_residuals(grid *cells, const char *title, const error_sample *sample,
                           error_view view, phrase in_unit, const char *colour)
{
    const int64_t count = MIN(sample->seen, (int64_t)MOST_ERROR_POINTS);
    const error_point *end = sample->points + count;
    double truths[] = {NAN, NAN}, sizes[] = {NAN, NAN}, least = INFINITY;
    for (const error_point *point = sample->points; point < end; point++) {
        widen(truths, point->truth);
        widen(sizes, point->tips);
        least = fmin(least, point->estimate);
    }
    const bool is_log = truths[0] > 0 && least > 0 && truths[1] > 30 * truths[0];
    double errors[] = {is_log, is_log};
    for (const error_point *point = sample->points; point < end; point++)
        widen(errors, is_log ? point->estimate / point->truth : point->estimate - point->truth);
    const phrase truth = axis_label("Truth", in_unit),
                 error = axis_label("Estimate \xE2\x88\x92 truth", in_unit);
    panel p = panel_open(
        cells, title,
        view == BY_TRUTH ? axis_around(truths[0], truths[1], is_log, truth.text)
                         : axis_around(sizes[0], sizes[1], true, "Tips"),
        axis_around(errors[0], errors[1], is_log, is_log ? "Estimate / truth" : error.text));
    for (const error_point *point = sample->points; point < end; point++)
        panel_point(&p, view == BY_TRUTH ? point->truth : point->tips,
                    is_log ? point->estimate / point->truth : point->estimate - point->truth,
                    colour, count);
    panel_segment(&p, p.x.from, is_log, p.x.to, is_log, (pen){INK, DASHED});
}

/* Draws the share that is covered in each class of size, with Wilson's 95% interval. */
static void draw_coverage(grid *cells, const char *title, const error_sample *sample, double level,
                          const char *colour)
{
    double shares[COVERAGE_CLASSES][3], sizes[] = {NAN, NAN}, lowest = level - 0.1;
    for (int i = 0; i < COVERAGE_CLASSES; i++) {
        double trees = (double)sample->with_interval[i], covered = (double)sample->covered[i];
        if (trees == 0) continue;
        double middle = (covered + 1.92) / (trees + 3.84);
        double reach = 1.96 * sqrt(covered * (trees - covered) / trees + 0.96) / (trees + 3.84);
        memcpy(shares[i], (double[]){covered / trees, middle - reach, middle + reach},
               sizeof shares[i]);
        widen(sizes, ldexp(1, i));
        widen(sizes, ldexp(2, i));
        lowest = fmin(lowest, middle - reach);
    }
    panel p = panel_open(cells, title, axis_around(sizes[0], sizes[1], true, "Tips"),
                         (plot_axis){fmax(0, lowest - 0.02), 1, .label = "Coverage"});
    panel_segment(&p, p.x.from, level, p.x.to, level, (pen){INK, DASHED});
    for (int i = 0; i < COVERAGE_CLASSES; i++) {
        if (!sample->with_interval[i]) continue;
        double tips = ldexp(M_SQRT2, i);
        panel_segment(&p, tips, shares[i][1], tips, shares[i][2], (pen){colour, SOLID});
        panel_point(&p, tips, shares[i][0], colour, 0);
    }
}

static bool has_content(const error_sample *sample, error_view view)
{
    int64_t intervals = 0;
    for (int i = 0; i < COVERAGE_CLASSES; i++) intervals += sample->with_interval[i];
    return (view == COVERAGE ? intervals : sample->seen) > 0;
}

phylonn_status draw_error_figures(drawing *d, const phylonn_model *model,
                                  const error_sample *samples, double level, const char *unit)
{
    static const char *const names[] = {"errors-by-truth", "errors-by-size", "coverage"};
    static const char *const captions[] = {
        "each estimate's error is plotted against the true value. Up to 1,500 trees are shown",
        "each estimate's error is plotted against the size of its tree. Up to 1,500 trees are "
        "shown",
        ("the coverage is the share of the trees whose interval holds the true value. Each point "
         "is for trees of similar size, and its bar is a 95% confidence interval")};
    const char *colour = model->type->colour;
    for (error_view view = BY_TRUTH; view < VIEWS; view++) {
        int64_t count = 0;
        for (int i = 0; i < model->parameter_count; i++) count += has_content(&samples[i], view);
        if (count == 0) continue;
        grid cells = {d, .columns = MIN(count, 3), .cell_height = 230};
        const legend_entry legend[] = {
            {{colour, DOT}, view == COVERAGE ? "observed" : "a tree"},
            {{INK, DASHED}, view == COVERAGE ? "intended coverage" : "no error"}};
        grid_begin(&cells, count, legend, COUNT_OF(legend));
        for (int i = 0; i < model->parameter_count; i++) {
            const char *title = model->quantities[i].name;
            if (!has_content(&samples[i], view)) continue;
            if (view == COVERAGE)
                draw_coverage(&cells, title, &samples[i], level, colour);
            else
                draw_residuals(&cells, title, &samples[i], view, unit_of_quantity(model, i, unit),
                               colour);
        }
        char name[2 * NAME_SIZE];
        (void)snprintf(name, sizeof name, "%s-%s", model->type->is_users ? "own" : model->name,
                       names[view]);
        RETURN_IF_FAILED(
            drawing_end(d, name, LABEL(d, "Under %s, %s.", model->name, captions[view])));
    }
    return PHYLONN_OK;
}
