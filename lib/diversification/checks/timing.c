#include "diversification/checks/timing.h"

#include "math/numeric.h"

#define SIZE_WINDOW 1.3 /* a replicate's size is within this factor of the tree's */
/* Gamma sums up the whole curve, so it gets about half of the test's level. */
#define GAMMA_WEIGHT 1.25
enum { WORK_PER_REPLICATE = 2000000, ATTEMPTS_PER_REPLICATE = 300 };
enum { FREE_ATTEMPTS = 40 }; /* for each replicate; then the size is dictated, where it can be */
#define SIZE_REJECTED_AT 0.01

/* After the sizes come two causes for each third of the curve, and then two for gamma. The first of
 * each pair is for a value that is too low. */
enum { CLADES_TOO_SMALL, CLADES_TOO_LARGE, FIRST_OF_CURVE };
static const char *const causes[] = {
    "the rates that fit the branching times would produce a far smaller clade",
    "the rates that fit the branching times would produce a far larger clade",
    "the first splits come too long after the crown, as when an outgroup sets the crown age",
    "the first splits crowd too close to the crown, as in an early burst",
    "the middle splits are too young, as when one subclade or one period had faster speciation",
    "the middle splits are too old, as when speciation has slowed",
    TOO_MANY_RECENT_SPLITS,
    TOO_FEW_RECENT_SPLITS,
    "the splits as a whole are too old, as when speciation has slowed or species are missing",
    "the splits as a whole are too young, as when diversification has sped up"};

void timing_scratch_release(timing_scratch *scratch)
{
    simulation_release(&scratch->run);
    tree_release(&scratch->tree);
    chronogram_release(&scratch->dated);
    shape_scratch_release(&scratch->shape);
    mem_free(scratch->values);
}

int64_t curve_rank(int64_t tips, int point)
{
    double odds = pow((double)(tips - 2), 2.0 * point / (CURVE_AGES - 1) - 1);
    return llround((double)(tips - 1) * odds / (1 + odds));
}

static double gamma_of(const double *ages, int64_t tips)
{
    double length = 0, sum = 0, inner = (double)(tips - 2);
    for (int64_t i = 0; i < tips - 1; i++) {
        sum += length;
        length += (double)(i + 2) * (ages[i] - (i < tips - 2 ? ages[i + 1] : 0));
    }
    return (sum / inner / length - 0.5) * sqrt(12 * inner);
}

/* `ranks` are those of the observed tree; a tree of another size has them stretched. */
static void trace_curve(const double *ages, int64_t tips, const int64_t *ranks, float *curve)
{
    int64_t span = ranks[CURVE_AGES - 1] - 1;
    for (int point = 0; point < CURVE_AGES; point++) {
        int64_t rank = 1 + (span ? ((ranks[point] - 1) * (tips - 3) + span / 2) / span : 0);
        curve[point] = (float)(ages[rank] / ages[0]);
    }
    curve[CURVE_AGES] = (float)gamma_of(ages, tips);
}

static void prepare_run(const timing_request *request, simulation *run)
{
    double tips = (double)request->clade->dated->tips, species = (double)request->clade->species;
    run->random = random_open(request->seed, RANDOM_PREDICTION, request->stream);
    run->model = request->plan->model;
    run->kind = request->plan->prior->tree;
    run->keep = KEEP_RANDOM;
    run->recent = request->fit->recent;
    run->max_lineages = request->plan->prior->max_lineages;
    run->wants_tree = run->model->type->shape_informs;
    run->given_species = 0;
    run->sampling = tips / species;
    run->min_tips = MAX((int64_t)MIN_TIPS_FOR_RATES, (int64_t)ceil(tips / SIZE_WINDOW));
    run->max_species = (int64_t)(species * SIZE_WINDOW);
}

/* Sets the run's parameters to those of one draw, per crown age. */
static void choose_parameters(const timing_request *request, int64_t index, simulation *run)
{
    const fit_result *fit = request->fit;
    const draw_set *draws = fit->draws;
    const int64_t chosen = draws ? draws_pick(draws, draws->keys[draws->count - 1], index) : 0;
    const double stretch = fit->age / request->clade->dated->crown_age;
    for (int i = 0; i < run->model->parameter_count; i++)
        run->parameters[i] = (draws ? draws->values[i][chosen] : fit->estimates[i]) *
                             unit_factor(run->model->quantities[i].kind, stretch);
}

/* Tries to simulate one tree at a fresh draw. `*ages` is NULL unless it gave a tree of the right
 * size. */
static phylonn_status attempt(phylonn_context *ctx, const timing_request *request, int64_t index,
                              timing_scratch *scratch, const double **ages)
{
    simulation *run = &scratch->run;
    choose_parameters(request, index, run);
    run->tips = run->species = INT64_MAX; /* they stay so if it explodes */
    *ages = NULL;
    phylonn_status status = simulation_run(ctx, run);
    if (run->attempts > MAX_PRIOR_ATTEMPTS) run->tips = run->species = 0; /* it never survives */
    if (status != PHYLONN_OK || !run->is_accepted)
        return status == PHYLONN_ERR_LIMIT ? PHYLONN_OK : status;
    if (run->joins.count) {
        RETURN_IF_FAILED(genealogy_to_tree(ctx, &run->joins, 1, &scratch->tree));
        const tree_requirements required = {.min_tips = 2, .keeps_joined_tips = true};
        RETURN_IF_FAILED(chronogram_fill(ctx, &scratch->tree, required, &scratch->dated));
    }
    *ages = run->joins.count ? scratch->dated.ages : run->ages;
    return PHYLONN_OK;
}

typedef struct prediction {
    int64_t ranks[CURVE_AGES];
    int64_t attempts, work, too_small, too_large;
    int64_t as_lopsided; /* replicates whose shape statistic reaches the tree's */
} prediction;

static bool compares_shapes(const timing_request *request)
{
    return request->plan->model->type->shape_informs && !isnan(request->shape_statistic);
}

static phylonn_status add_replicate(phylonn_context *ctx, const timing_request *request,
                                    timing_scratch *scratch, prediction *tally, timing_check *out)
{
    const double *ages;
    RETURN_IF_FAILED(attempt(ctx, request, tally->attempts++, scratch, &ages));
    const simulation *run = &scratch->run;
    tally->work += run->work;
    tally->too_large += run->species > run->max_species;
    tally->too_small += run->species <= run->max_species && run->tips < run->min_tips;
    if (!ages) return PHYLONN_OK;
    trace_curve(ages, run->tips, tally->ranks, out->curves + ++out->replicates * CURVE_SIZE);
    if (!compares_shapes(request)) return PHYLONN_OK;
    shape_check shape;
    RETURN_IF_FAILED(scan_shape(ctx, &scratch->tree, &scratch->dated, &scratch->shape, &shape));
    tally->as_lopsided += shape.statistic >= request->shape_statistic - 1e-7;
    return PHYLONN_OK;
}

/* Each attempt takes a new draw, so those that suit the tree's size count for more. Without that,
 * a fit that splits the difference between the size and the ages would hide half of a misfit. */
static phylonn_status simulate_curves(phylonn_context *ctx, const timing_request *request,
                                      timing_scratch *scratch, prediction *tally, timing_check *out)
{
    const chronogram *dated = request->clade->dated;
    const int64_t wanted = request->replicates;
    for (int point = 0; point < CURVE_AGES; point++)
        tally->ranks[point] = curve_rank(dated->tips, point);
    trace_curve(dated->ages, dated->tips, tally->ranks, out->curves);
    prepare_run(request, &scratch->run);
    if (request->fit->draws) draws_accumulate(request->fit->draws);
    while (out->replicates < wanted && tally->work < WORK_PER_REPLICATE * wanted &&
           tally->attempts < ATTEMPTS_PER_REPLICATE * wanted) {
        if (tally->attempts % 16 == 0) RETURN_IF_FAILED(ctx_poll(ctx));
        if (tally->attempts == FREE_ATTEMPTS * wanted)
            scratch->run.given_species = request->clade->species;
        RETURN_IF_FAILED(add_replicate(ctx, request, scratch, tally, out));
    }
    return PHYLONN_OK;
}

/* With too few trees to compare, their sizes alone may reject the model. */
static void judge_sizes(const prediction *tally, int64_t wanted, timing_check *out)
{
    int64_t commoner = MAX(tally->too_small, tally->too_large);
    double p = 2 * (double)(tally->attempts - commoner + 1) / (double)(tally->attempts + 1);
    out->replicates = 0;
    if (p > SIZE_REJECTED_AT) return;
    out->p = MAX(p, 1 / (double)(wanted + 1));
    out->cause = causes[tally->too_large > tally->too_small ? CLADES_TOO_LARGE : CLADES_TOO_SMALL];
}

/* The tree is treated like any replicate, so that under the model every rank is as likely. */
static void score_curves(double *space, timing_check *out)
{
    const int64_t count = out->replicates + 1;
    double *scores = space, *values = scores + count, *sorted = values + count;
    memset(scores, 0, (size_t)count * sizeof *scores);
    for (int point = 0; point < CURVE_SIZE; point++) {
        for (int64_t i = 0; i < count; i++) {
            double x = out->curves[i * CURVE_SIZE + point];
            sorted[i] = values[i] = point < CURVE_AGES ? log((x + 1e-4) / (1.0001 - x)) : x;
        }
        sort_descending(sorted, sorted + count, count);
        const int third = 3 * point / CURVE_AGES;
        double middle = descending_quantile(sorted, count, 0.5);
        double reach[] = {middle - descending_quantile(sorted, count, 0.05),
                          descending_quantile(sorted, count, 0.95) - middle};
        for (int64_t i = 0; i < count; i++) {
            bool is_high = values[i] > middle;
            double score = fabs(values[i] - middle) / (reach[is_high] + 1e-6) *
                           (point < CURVE_AGES ? 1 : GAMMA_WEIGHT);
            if (i == 0 && score >= scores[0])
                out->cause = causes[FIRST_OF_CURVE + 2 * third + is_high];
            scores[i] = MAX(scores[i], score);
        }
    }
    int64_t as_far = 0;
    for (int64_t i = 0; i < count; i++) as_far += scores[i] >= scores[0];
    out->p = (double)as_far / (double)count;
}

phylonn_status simulate_timing(phylonn_context *ctx, const timing_request *request,
                               timing_scratch *scratch, timing_check *out)
{
    *out = (timing_check){.p = NAN, .shape_p = NAN, .cause = "", .curves = out->curves};
    if (request->fit->refusal.status) return PHYLONN_OK;
    RETURN_IF_FAILED(MEM_RESERVE(ctx, out->curves, (request->replicates + 1) * CURVE_SIZE));
    RETURN_IF_FAILED(MEM_RESERVE(ctx, scratch->values, 4 * (request->replicates + 1)));
    prediction tally = {0};
    RETURN_IF_FAILED(simulate_curves(ctx, request, scratch, &tally, out));
    if (out->replicates < LEAST_REPLICATES) {
        judge_sizes(&tally, request->replicates, out);
        return PHYLONN_OK;
    }
    score_curves(scratch->values, out);
    if (compares_shapes(request))
        out->shape_p = (double)(tally.as_lopsided + 1) / (double)(out->replicates + 1);
    return PHYLONN_OK;
}
