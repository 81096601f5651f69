#include "diversification/checks/nulls.h"

#include "core/metadata.h"
#include "nn/weight_file.h"

#include <stdio.h>
#include <zlib.h>

#define FORMAT_OF_NULLS "phylonn-nulls"

/* The rows are for every size up to some number of tips, and then for sizes that grow by one
 * factor.
 */
enum { LEAST_TIPS = 5, EVERY_SIZE_UP_TO = 40, MOST_TIPS = 10000 };
enum { LAST_EXACT_ROW = EVERY_SIZE_UP_TO - LEAST_TIPS };

/* This column is for REJECTED_AT itself, so that no interpolation decides a rejection. */
enum { REJECTING_COLUMN = 32 };

enum { WIDTH = 64, OUTPUTS_PER_COMPONENT = 3, OUTPUTS = NULL_COMPONENTS * OUTPUTS_PER_COMPONENT };

int64_t null_size(int row)
{
    if (row <= LAST_EXACT_ROW) return LEAST_TIPS + row;
    const double share = (double)(row - LAST_EXACT_ROW) / (NULL_SIZES - 1 - LAST_EXACT_ROW);
    return llround(EVERY_SIZE_UP_TO * pow((double)MOST_TIPS / EVERY_SIZE_UP_TO, share));
}

double null_level(int column)
{
    return pow(REJECTED_AT, (double)column / REJECTING_COLUMN);
}

phylonn_status nulls_create(phylonn_context *ctx, check_nulls **out)
{
    check_nulls *nulls = *out = mem_zeroed(ctx, 1, sizeof *nulls);
    if (!nulls) return PHYLONN_ERR_MEMORY;
    for (int i = 0; i < NULL_LAYERS; i++) {
        char name[PARAMETER_NAME_SIZE];
        (void)snprintf(name, sizeof name, "layer%d", i + 1);
        const int outputs = i + 1 < NULL_LAYERS ? WIDTH : OUTPUTS;
        RETURN_IF_FAILED(linear_declare(ctx, &nulls->parameters, name, i ? WIDTH : NULL_INPUTS,
                                        outputs, 1, &nulls->layers[i]));
    }
    return parameters_allocate(ctx, &nulls->parameters);
}

void nulls_free(void *nulls)
{
    if (nulls) parameters_release(&((check_nulls *)nulls)->parameters);
    mem_free(nulls);
}

static void list_tensors(const void *owner, tensor_list *list)
{
    const check_nulls *nulls = owner;
    tensor_list_add(list, "shape", ELEMENT_F32, NULL_SIZES, NULL_LEVELS, nulls->shape);
    tensor_list_add_parameters(list, "", ELEMENT_F32, &nulls->parameters, nulls->parameters.values);
}

unsigned long checksum_of_checking_networks(void)
{
    unsigned long sum = 0;
    for (const bundled_file *file = bundled_files; file->model; file++)
        if (strncmp(file->prior, "wide", strlen("wide")) == 0 &&
            strcmp(file->architecture, "ltt") == 0)
            sum = crc32_z(sum, file->bytes, file->count);
    return sum;
}

phylonn_status nulls_write(phylonn_context *ctx, const check_nulls *nulls, phylonn_output *output)
{
    json_t *metadata = json_object();
    if (!metadata) return ctx_out_of_memory(ctx);
    phylonn_status status =
        metadata_set(ctx, metadata, "networks", "%lu", checksum_of_checking_networks());
    if (status == PHYLONN_OK)
        status = tensors_write(ctx, list_tensors, nulls, FORMAT_OF_NULLS, metadata, output);
    json_decref(metadata);
    return status;
}

static phylonn_status read_nulls(phylonn_context *ctx, const safetensors_file *file, void **out)
{
    check_nulls *nulls;
    const phylonn_status status = nulls_create(ctx, &nulls);
    *out = nulls;
    return status == PHYLONN_OK ? tensors_read(ctx, list_tensors, nulls, file) : status;
}

phylonn_status nulls_cached(phylonn_context *ctx, const check_nulls **out)
{
    static const weight_format format = {
        .name = FORMAT_OF_NULLS, .read = read_nulls, .release = nulls_free};
    return bundled_load_cached(ctx, &format, bundled_find("checks", NULL, NULL), (void *)out);
}

/* Finds the statistic that has each p-value. Between two rows, and past the last, it is linear in
 * the log of the tips. */
static void find_thresholds(const check_nulls *nulls, int64_t tips, double *thresholds)
{
    int above = (int)MIN(MAX(tips - LEAST_TIPS, 1), LAST_EXACT_ROW);
    while (above < NULL_SIZES - 1 && null_size(above) < tips) above++;
    /* Two neighbouring rows are too close to give a reliable slope. */
    const int below = above - (tips > MOST_TIPS ? 8 : 1);
    const double least = (double)null_size(below), most = (double)null_size(above);
    const double share = log((double)tips / least) / log(most / least);
    for (int column = 0; column < NULL_LEVELS; column++)
        thresholds[column] =
            (1 - share) * nulls->shape[below][column] + share * nulls->shape[above][column];
}

double shape_p_value(const check_nulls *nulls, int64_t tips, double statistic)
{
    double thresholds[NULL_LEVELS];
    find_thresholds(nulls, tips, thresholds);
    /* A small tree has few possible statistics, and those that equal its own count against it. */
    const double just_below = statistic - 1e-5;
    int column = 0;
    while (column < NULL_LEVELS && thresholds[column] < just_below) column++;
    if (column == 0) return 1;
    if (column == NULL_LEVELS) return LEAST_P_VALUE;
    const double share =
        (just_below - thresholds[column - 1]) / (thresholds[column] - thresholds[column - 1]);
    return MAX(LEAST_P_VALUE, pow(REJECTED_AT, (column - 1 + share) / REJECTING_COLUMN));
}

/* Returns the share of a Gaussian mixture that belongs to one of its components. */
static double component_share(const float *mixture, mixture_shape shape, int64_t component)
{
    const int64_t width = mixture_component_width(shape);
    double total = 0;
    for (int64_t c = 0; c < shape.components; c++)
        total += exp((double)(mixture[c * width] - mixture[component * width]));
    return 1 / total;
}

null_case timing_case(int place, recent_setting recent, const clade_data *clade,
                      const network_guess *guess, double score)
{
    const double tips = (double)clade->dated->tips, species = (double)clade->species;
    /* The offsets and divisors bring each number to a size of about 1. */
    null_case found = {.given = {.allows_distortion = (float)(recent == RECENT_AUTO),
                                 .log_tips = (float)(log(tips) / 2 - 2),
                                 .log_sampling = (float)log(tips / species),
                                 .is_complete = (float)(tips == species)},
                       .statistic = (float)(score / 2)};
    found.given.model[place] = 1;
    const mixture_shape shape = guess->shape;
    for (int64_t c = 0; c < shape.components; c++) {
        const float *means = guess->outputs + c * mixture_component_width(shape) + 1;
        const float share = (float)component_share(guess->outputs, shape, c);
        for (int64_t d = 0; d < MIN(shape.dimensions, (int64_t)NULL_RATES); d++)
            found.given.rates[d] += share * means[d];
    }
    return found;
}

null_case shape_case(null_case of_timing, double statistic)
{
    of_timing.given.is_of_shape = 1;
    of_timing.statistic = (float)sqrt(statistic);
    return of_timing;
}

null_case without_rates(null_case found)
{
    found.given.hides_rates = 1;
    memset(found.given.rates, 0, sizeof found.given.rates);
    return found;
}

tensor *nulls_forward(tape *t, const check_nulls *nulls, tensor *inputs)
{
    tensor *x = linear_gelu(t, nulls->layers[0], inputs, NULL);
    for (int i = 1; i < NULL_LAYERS - 1; i++) x = linear_gelu(t, nulls->layers[i], x, x);
    return linear(t, nulls->layers[NULL_LAYERS - 1], x);
}

void null_scratch_release(null_scratch *scratch)
{
    device_view_close(&scratch->t.dev, &scratch->weights);
    tape_close(&scratch->t);
}

static double upper_tail(const float *mixture, double statistic)
{
    double tail = 0;
    for (int64_t c = 0; c < NULL_COMPONENTS; c++) {
        const float *component = mixture + c * OUTPUTS_PER_COMPONENT;
        const double z = (statistic - component[1]) * exp((double)component[2]);
        tail += component_share(mixture, (mixture_shape){NULL_COMPONENTS, 1}, c) *
                erfc(z / sqrt(2)) / 2;
    }
    return MIN(tail, 1.0);
}

phylonn_status null_p_value(phylonn_context *ctx, const check_nulls *nulls, const null_case *found,
                            null_scratch *scratch, double *p)
{
    /* With this multiple, the second null rejects only 1 in 200 of a model's own trees. */
    const double multiple = 5;
    tape *t = &scratch->t;
    RETURN_IF_FAILED(tape_open_with_weights(ctx, &nulls->parameters, t, &scratch->weights));
    tape_begin(ctx, t, &nulls->parameters, scratch->weights.data, NULL, 0);
    const null_case by_size = without_rates(*found);
    float inputs[2 * NULL_INPUTS];
    memcpy(inputs, &found->given, sizeof found->given);
    memcpy(inputs + NULL_INPUTS, &by_size.given, sizeof by_size.given);
    const float *mixtures;
    RETURN_IF_FAILED(
        tape_read(t, nulls_forward(t, nulls, tape_input(t, inputs, 2, NULL_INPUTS)), &mixtures));
    const double among_alike = upper_tail(mixtures, found->statistic);
    const double among_all = upper_tail(mixtures + OUTPUTS, found->statistic);
    *p = MAX(LEAST_P_VALUE, MIN(among_alike, multiple * among_all));
    return PHYLONN_OK;
}
