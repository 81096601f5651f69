#include "diversification/methods/network/known_shapes.h"

#include "diversification/methods/network/balance_bounds.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A size class borrows from its neighbours until its limits rest on this many trees. */
enum { ENOUGH_TREES = 200 };

/* How far past the extremes the limits lie, as a share of the distance between them. */
#define MARGIN 0.25F

static int size_class(const example *item)
{
    return MIN(ilogb(item->head->tips), SIZE_CLASSES - 1);
}

void shape_survey_add(shape_survey *survey, const example *item)
{
    float measures[BALANCE_MEASURES];
    const int size = size_class(item);
    if (item->head->shape == SHAPE_WITH_POLYTOMIES) survey->with_polytomies[size]++;
    if (!balance_measures(item->features + TIME_FEATURES, measures)) return;
    const bool is_first = survey->counts[size] == 0;
    survey->counts[size]++;
    float *least = survey->seen.least[size], *most = survey->seen.most[size];
    for (int j = 0; j < BALANCE_MEASURES; j++) {
        least[j] = is_first ? measures[j] : MIN(least[j], measures[j]);
        most[j] = is_first ? measures[j] : MAX(most[j], measures[j]);
    }
}

static void fit_limits(const shape_survey *survey, int size, int measure, known_shapes *shapes)
{
    float least = FLT_MAX, most = -FLT_MAX;
    int64_t count = 0;
    for (int distance = 0; distance < SIZE_CLASSES && count < ENOUGH_TREES; distance++) {
        for (int other = 0; other < SIZE_CLASSES; other++) {
            if (abs(other - size) != distance || !survey->counts[other]) continue;
            count += survey->counts[other];
            least = MIN(least, survey->seen.least[other][measure]);
            most = MAX(most, survey->seen.most[other][measure]);
        }
    }
    /* A few binary trees cannot speak for a size at which most trees have polytomies. */
    if (survey->counts[size] < MIN(survey->with_polytomies[size], ENOUGH_TREES)) count = 0;
    const float rounding = 1e-4F;
    shapes->least[size][measure] = count ? least - MARGIN * (most - least) - rounding : -FLT_MAX;
    shapes->most[size][measure] = count ? most + MARGIN * (most - least) + rounding : FLT_MAX;
}

void known_shapes_fit(const shape_survey *survey, known_shapes *shapes)
{
    for (int size = 0; size < SIZE_CLASSES; size++)
        for (int j = 0; j < BALANCE_MEASURES; j++) fit_limits(survey, size, j, shapes);
}

phylonn_status known_shapes_hold(phylonn_context *ctx, const known_shapes *shapes,
                                 const clade_data *given, const example *item, bool *holds)
{
    *holds = true;
    if (item->head->shape == SHAPE_UNKNOWN) return PHYLONN_OK;
    balance_bounds bounds;
    if (balance_measures(item->features + TIME_FEATURES, bounds.least))
        memcpy(bounds.most, bounds.least, sizeof bounds.most);
    else
        RETURN_IF_FAILED(bound_balance(ctx, given->tree, given->dated, &bounds));
    const int size = size_class(item);
    for (int j = 0; j < BALANCE_MEASURES; j++)
        if (bounds.most[j] < shapes->least[size][j] || bounds.least[j] > shapes->most[size][j])
            *holds = false;
    return PHYLONN_OK;
}
