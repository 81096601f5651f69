#include "diversification/methods/network/training/corpus.h"

#include "diversification/methods/network/encoders/principal_axes.h"
#include "math/numeric.h"
#include "run/cluster.h"

enum {
    /* One tree in this many hides its shape from `ltt`, as a polytomy or a list of times does. */
    SHAPELESS_EVERY = 8,
    /* The size in doubles of an example without its tree. */
    HEAD_SPACE = 4 + 2 * MAX_PARAMETERS + (MAX_FEATURES + STATISTIC_COUNT) / 2,
    POLL_EVERY = 4096,
};

void corpus_release(corpus *data)
{
    store_release(&data->store);
    mem_free(data->targets);
    mem_free(data->whitening);
}

/* Gives some examples a copy of their features, in `space`, in which those of shape are 0. */
static void hide_shape(int64_t index, const feature_scaling *features, example *item, float *space)
{
    if (!features->has_shape || index % SHAPELESS_EVERY) return;
    memcpy(space, item->features, (size_t)features->count * sizeof *space);
    memset(space + TIME_FEATURES, 0, SHAPE_FEATURES * sizeof *space);
    item->features = space;
}

/* An example without its tree. */
typedef struct example_copy {
    example item;
    double bytes[HEAD_SPACE];
    float features[MAX_FEATURES];
} example_copy;

static phylonn_status read_copy(phylonn_context *ctx, const corpus *data, int64_t index,
                                example_copy *copy)
{
    if (index % POLL_EVERY == 0) RETURN_IF_FAILED(ctx_poll(ctx));
    return store_read(ctx, &data->store, index, false, copy->bytes, &copy->item);
}

static double per_crown_age(const phylonn_model *model, const example *item, int index)
{
    return item->parameters[index] /
           unit_factor(model->quantities[index].kind, item->head->crown_age);
}

/* Sums about the first value, which keeps them exact enough. NaN is passed over. */
typedef struct running_sums {
    double origin, count, sum, squares, low, high;
    double at_low, at_high; /* how many values are at each end */
} running_sums;

/* Values that were equal may differ by the rounding of their trees' ages. */
static bool is_tied(double a, double b)
{
    return fabs(a - b) <= 1e-6 * fabs(a);
}

static void sums_add(running_sums *sums, double value)
{
    if (isnan(value)) return;
    if (sums->count == 0) sums->origin = sums->low = sums->high = value;
    sums->count++;
    sums->sum += value - sums->origin;
    sums->squares += (value - sums->origin) * (value - sums->origin);
    const bool ties_low = is_tied(sums->low, value), ties_high = is_tied(sums->high, value);
    if (ties_low || value < sums->low) sums->at_low = ties_low ? sums->at_low + 1 : 1;
    if (ties_high || value > sums->high) sums->at_high = ties_high ? sums->at_high + 1 : 1;
    sums->low = MIN(sums->low, value);
    sums->high = MAX(sums->high, value);
}

static double sums_mean(const running_sums *sums)
{
    return sums->origin + sums->sum / MAX(1, sums->count);
}

static double sums_variance(const running_sums *sums)
{
    double offset = sums->sum / MAX(1, sums->count);
    return MAX(0, sums->squares / MAX(1, sums->count) - offset * offset);
}

/* Returns the range of the values, on whichever scale has their mean nearer its middle. */
static prior_axis measure_axis(const running_sums *linear, const running_sums *logarithmic)
{
    if (is_tied(linear->low, linear->high))
        return (prior_axis){.low = sums_mean(linear), .high = sums_mean(linear)};
    const running_sums *both[] = {linear, logarithmic};
    double off_centre[2];
    for (int i = 0; i < 2; i++)
        off_centre[i] =
            fabs((sums_mean(both[i]) - both[i]->low) / (both[i]->high - both[i]->low) - 0.5);
    bool is_log = linear->low > 0 && off_centre[1] < off_centre[0];
    const running_sums *sums = is_log ? logarithmic : linear;
    /* Each end gets a margin, as wide as the share of the values that lie exactly at that end. */
    double each = (sums->high - sums->low) / sums->count;
    double low = sums->low - each * linear->at_low, high = sums->high + each * linear->at_high;
    return (prior_axis){.scale = is_log ? SCALE_LOG : SCALE_LINEAR,
                        .low = is_log ? exp(low) : low,
                        .high = is_log ? exp(high) : high,
                        .spread = sqrt(12 * sums_variance(sums)) / (high - low),
                        .least = linear->low,
                        .most = linear->high};
}

phylonn_status corpus_survey(phylonn_context *ctx, corpus *data, const dataset_header *header,
                             prior_definition *prior)
{
    const phylonn_model *model = header->model;
    running_sums linear[MAX_PARAMETERS] = {0}, logarithmic[MAX_PARAMETERS] = {0};
    running_sums living = {0}, species = {0}, sampling = {0};
    for (int64_t index = 0; index < data->store.count; index++) {
        example_copy copy;
        RETURN_IF_FAILED(read_copy(ctx, data, index, &copy));
        const example_head *head = copy.item.head;
        for (int i = 0; !header->has_prior && i < model->parameter_count; i++) {
            sums_add(&linear[i], per_crown_age(model, &copy.item, i));
            sums_add(&logarithmic[i], log(per_crown_age(model, &copy.item, i)));
        }
        data->all_tips += head->tips;
        data->most_tips = MAX(data->most_tips, head->tips);
        sums_add(&living, head->living);
        sums_add(&species, head->species);
        sums_add(&sampling, (double)head->living / head->species);
    }
    *prior = header->prior;
    for (int i = 0; !header->has_prior && i < model->parameter_count; i++) {
        prior->axes[i] = measure_axis(&linear[i], &logarithmic[i]);
        if (!(fabs(prior->axes[i].low) < 1e30 && fabs(prior->axes[i].high) < 1e30))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "the values of %s are too large for the trees' crown ages; check that "
                            "both use the same unit of time",
                            model->quantities[i].name);
    }
    if (prior->tree == TREE_COMPLETE) prior->min_sampling = 1;
    if (!header->is_selected) return PHYLONN_OK;
    prior->min_tips = (int64_t)living.low;
    prior->max_species = (int64_t)species.high;
    prior->min_sampling = sampling.low;
    return PHYLONN_OK;
}

phylonn_status corpus_ages(phylonn_context *ctx, const corpus *data, known_ages *ages)
{
    for (int64_t index = 0; index < data->store.count; index++) {
        example_copy copy;
        RETURN_IF_FAILED(read_copy(ctx, data, index, &copy));
        RETURN_IF_FAILED(known_ages_add(ctx, ages, copy.item.head->crown_age));
    }
    return PHYLONN_OK;
}

/* A value at either end, such as no extinction on a grid, is spread over the margin there. */
static double place_on_axis(const prior_axis *axis, double value, random_stream *random)
{
    bool is_log = axis->scale == SCALE_LOG;
    double place = is_log ? log(value / axis->low) / log(axis->high / axis->low)
                          : (value - axis->low) / (axis->high - axis->low);
    if (is_tied(axis->least, value)) place *= random_uniform(random);
    if (is_tied(axis->most, value)) place = 1 - (1 - place) * random_uniform(random);
    return MAX(1e-9, MIN(place, 1 - 1e-9));
}

/* Returns the output of a classifier that stands for an example. */
static double class_target(const phylonn_model *model, const example *item)
{
    /* A dataset numbers its classes from 1. */
    const double place = fmax(0, fmin(item->parameters[0], mixture_of(model)->count) - 1);
    if (!mixture_of(model)->has_rival) return place;
    return place * DISTORTION_KINDS + fmax(0, fmin(item->parameters[1], DISTORTION_KINDS - 1));
}

/* Returns what output `dimension` should predict for an example, before any scaling. */
static double make_target(const phylonn_estimator *estimator, const example *item,
                          int64_t dimension, random_stream *random)
{
    const posterior_head *head = &estimator->head;
    const int index = head->axis_of[dimension];
    const prior_axis *axis = &head->prior.axes[index];
    const double value = per_crown_age(head->model, item, index);
    if (estimator->design.head == HEAD_CLASSES) return class_target(head->model, item);
    if (estimator->design.head == HEAD_POINT)
        return point_is_logarithmic(&estimator->design, head, dimension) ? log(value) : value;
    return normal_quantile(axis_is_measured(axis) ? place_on_axis(axis, value, random)
                                                  : item->unit[index]);
}

static void set_scaling(const running_sums *sums, feature_scaling *scaling)
{
    for (int64_t j = 0; j < scaling->count; j++) {
        double variance = sums_variance(&sums[j]);
        scaling->centre[j] = (float)sums_mean(&sums[j]);
        scaling->scale[j] = variance > 1e-10 ? (float)(1 / sqrt(variance)) : 0;
    }
}

static void scale_targets(corpus *data, const running_sums *sums, phylonn_estimator *estimator)
{
    point_scaling *scaling = &estimator->targets;
    int64_t width = estimator->head.shape.dimensions;
    for (int64_t d = 0; d < width; d++) {
        scaling->centre[d] = (float)sums_mean(&sums[d]);
        scaling->scale[d] = (float)MAX(1e-30, sqrt(sums_variance(&sums[d])));
    }
    if (estimator->design.is_paper) point_scale_as_published(&estimator->head, scaling);
    for (int64_t i = 0; i < data->store.count * width; i++)
        data->targets[i] =
            (data->targets[i] - scaling->centre[i % width]) / scaling->scale[i % width];
}

/* Makes the targets, and fits the scalings and the test of shape, in one pass over the examples. */
static phylonn_status fit_to_all(phylonn_context *ctx, corpus *data, phylonn_estimator *estimator)
{
    running_sums features[MAX_FEATURES] = {0}, statistics[STATISTIC_COUNT] = {0};
    running_sums targets[MAX_PARAMETERS] = {0};
    shape_survey shapes = {0};
    const bool tests_shape = design_tests_shape(&estimator->design, estimator->head.model);
    random_stream random = random_open(0, RANDOM_TIED_TARGETS, 0);
    int64_t width = estimator->head.shape.dimensions;
    for (int64_t index = 0; index < data->store.count; index++) {
        example_copy copy;
        float compressed[STATISTIC_COUNT], *target = data->targets + index * width;
        RETURN_IF_FAILED(read_copy(ctx, data, index, &copy));
        if (tests_shape) shape_survey_add(&shapes, &copy.item);
        hide_shape(index, &estimator->features, &copy.item, copy.features);
        for (int64_t d = 0; d < width; d++)
            target[d] = (float)make_target(estimator, &copy.item, d, &random);
        if (index >= data->training_count) continue;
        for (int64_t d = 0; d < width; d++) sums_add(&targets[d], target[d]);
        for (int64_t j = 0; j < estimator->features.count; j++)
            sums_add(&features[j], j == AGE_FEATURE && estimator->features.has_age
                                       ? log(copy.item.head->crown_age)
                                       : copy.item.features[j]);
        if (!estimator->statistics.count) continue;
        dnn_compress(&copy.item, compressed);
        for (int j = 0; j < STATISTIC_COUNT; j++) sums_add(&statistics[j], compressed[j]);
    }
    if (tests_shape) known_shapes_fit(&shapes, &estimator->shapes);
    set_scaling(features, &estimator->features);
    set_scaling(statistics, &estimator->statistics);
    if (estimator->design.head == HEAD_POINT) scale_targets(data, targets, estimator);
    return PHYLONN_OK;
}

/* `rows` has room for the sample and for the validation examples. */
static phylonn_status fit_to_sample(phylonn_context *ctx, corpus *data, uint64_t seed,
                                    int64_t sampled, float *rows, phylonn_estimator *estimator)
{
    int64_t size = estimator->features.count, held_out = data->store.count - data->training_count;
    for (int64_t i = 0; i < sampled + held_out; i++) {
        example_copy copy;
        int64_t index = i < sampled ? i : data->training_count + i - sampled;
        RETURN_IF_FAILED(read_copy(ctx, data, index, &copy));
        hide_shape(index, &estimator->features, &copy.item, copy.features);
        standardise_features(&estimator->features, &copy.item, rows + i * size);
    }
    feature_rows sample = {rows, sampled, size};
    RETURN_IF_FAILED(typicality_fit(ctx, sample,
                                    (feature_rows){rows + sampled * size, held_out, size}, seed,
                                    estimator->typical));
    if (design_encoders(&estimator->design) != ENCODER_LTT) return PHYLONN_OK;
    RETURN_IF_FAILED(whitening_fit(ctx, sample, &data->whitening));
    /* Ranks on unlike processors would find slightly different axes. */
    return cluster_broadcast(ctx, data->whitening, size * size * (int64_t)sizeof(float));
}

phylonn_status corpus_prepare(phylonn_context *ctx, corpus *data, uint64_t seed,
                              phylonn_estimator *estimator)
{
    data->targets =
        mem_alloc(ctx, data->store.count * estimator->head.shape.dimensions, sizeof(float));
    if (!data->targets) return PHYLONN_ERR_MEMORY;
    RETURN_IF_FAILED(fit_to_all(ctx, data, estimator));
    int64_t sampled = MIN(data->training_count, TYPICAL_SAMPLE);
    int64_t held_out = data->store.count - data->training_count;
    float *rows = mem_alloc(ctx, (sampled + held_out) * estimator->features.count, sizeof *rows);
    if (!rows) return PHYLONN_ERR_MEMORY;
    phylonn_status status = fit_to_sample(ctx, data, seed, sampled, rows, estimator);
    mem_free(rows);
    return status;
}

example_batch corpus_batch(tape *t, const corpus *data, const phylonn_estimator *estimator,
                           const neural_net *net, const int64_t *samples, int64_t count)
{
    example *examples = tape_host_memory(t, (size_t)count * sizeof *examples);
    bool with_tree = encoder_parts(net->encoders, false) & PART_TREE;
    const feature_scaling *features = &estimator->features;
    for (int64_t i = 0; i < count; i++) __builtin_prefetch(&data->store.places[samples[i]]);
    for (int64_t i = 0; t->status == PHYLONN_OK && i < count; i++) {
        size_t bytes = (size_t)store_read_bytes(&data->store, samples[i], with_tree);
        void *buffer = bytes ? tape_host_memory(t, bytes) : NULL;
        float *space =
            features->has_shape ? tape_host_memory(t, MAX_FEATURES * sizeof *space) : NULL;
        if (t->status == PHYLONN_OK)
            t->status =
                store_read(t->ctx, &data->store, samples[i], with_tree, buffer, &examples[i]);
        if (t->status == PHYLONN_OK && space) hide_shape(samples[i], features, &examples[i], space);
    }
    return (example_batch){examples, t->status == PHYLONN_OK ? count : 0, &estimator->features,
                           &estimator->statistics, data->whitening};
}
