/* What the shared code does with model classes that are unlike the built-in ones. */
#include "diversification/methods/method.h"
#include "diversification/methods/network/estimator.h"
#include "support/support.h"

/* The model `bowl` has as many parameters and derived values as are allowed. Its log-likelihood
 * ignores the tree, and is that of an independent normal for each parameter. */
enum { LAST = MAX_PARAMETERS - 1, DERIVED = MAX_QUANTITIES - MAX_PARAMETERS };

static double centre(int index)
{
    return 0.3 + 0.01 * index;
}

/* Only the last parameter is well informed, so that the posterior is quick to sample. */
static double deviation(int index)
{
    return index == LAST ? 0.1 : 3;
}

static phylonn_status log_likelihood(UNUSED phylonn_context *own, likelihood *data,
                                     const double *parameters, double *value)
{
    *value = 0;
    for (int i = 0; i < MAX_PARAMETERS; i++)
        *value -= pow((parameters[i] - centre(i)) / deviation(i), 2) / 2;
    data->work += 1e-3; /* The sampler takes extra draws from a likelihood that is cheap. */
    return PHYLONN_OK;
}

static void derive(double *values)
{
    for (int i = 0; i < DERIVED; i++) values[MAX_PARAMETERS + i] = (i + 1) * values[LAST];
}

static void derive_many(float *const *values, int64_t count)
{
    derive_each(derive, MAX_PARAMETERS, MAX_QUANTITIES, values, count);
}

static double value(UNUSED const search_frame *frame, UNUSED int index,
                    UNUSED const double *parameters, double x)
{
    return x;
}

static double coordinate(UNUSED const search_frame *frame, int index, const double *parameters)
{
    return parameters[index];
}

/* It offers more starts than a list can hold. */
static void starts(UNUSED const search_frame *frame, UNUSED search_hints hints, start_list *list)
{
    double middle[MAX_PARAMETERS];
    for (int i = 0; i < MAX_PARAMETERS; i++) middle[i] = 0.5;
    for (int i = 0; i <= MAX_STARTS; i++) add_start(list, middle);
}

static model_class bowl_class(void)
{
    quantity *quantities = test_memory(MAX_QUANTITIES + 1, sizeof *quantities);
    search_space *search = test_memory(1, sizeof *search);
    *search = (search_space){.value = value, .coordinate = coordinate, .starts = starts};
    prior_definition prior = {.min_tips = 5, .min_sampling = 1};
    for (int i = 0; i <= MAX_QUANTITIES; i++) {
        quantities[i].kind = KIND_NUMBER;
        (void)snprintf(quantities[i].name, NAME_SIZE, "p%d", i);
    }
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        prior.axes[i].high = 1;
        search->axes[i] = (search_axis){AS_IT_IS, 0, 1, 0.1, 0, 1};
    }
    return (model_class){.name = "bowl",
                         .quantities = quantities,
                         .parameter_count = MAX_PARAMETERS,
                         .derived_count = DERIVED,
                         .priors[PRIOR_WIDE] = prior,
                         .simulate = bd_model.simulate,
                         .derive = derive,
                         .derive_many = derive_many,
                         .log_likelihood = log_likelihood,
                         .search = search};
}

/* Fits the bowl to a small tree. The result's `draws` must not be used, and its marginal
 * likelihood leaves out the tree's constant. */
static fit_result fit_bowl(const fit_method *method, const phylonn_estimate_options *options)
{
    const model_class type = bowl_class();
    model_plan plan = {.prior = &type.priors[PRIOR_WIDE], .has_exact_posterior = true};
    assert_ok(model_create(ctx, &type, &plan.model));
    const phylonn_tree *tree = reference_tree("bd_0010.nwk");
    chronogram dated = {0};
    const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE, .min_tips = 3};
    assert_ok(chronogram_fill(ctx, tree, required, &dated));
    const clade_data clade = {tree, &dated, tree->tips};
    const fit_request request = {.options = options, .plan = &plan, .clade = &clade};
    fit_scratch scratch = {0};
    fit_result result = {0};
    assert_ok(method->check(ctx, &request));
    assert_ok(method->fit(ctx, &request, &scratch, &result));
    result.log_marginal -= scratch.data.offset;
    likelihood_release(&scratch.data);
    lazy_block_release(&scratch.posterior);
    chronogram_release(&dated);
    phylonn_model_free(plan.model);
    return result;
}

/* Returns the option that fixes the parameters from `first` to the one before the last. */
static const char *fix_at_centres(int first)
{
    const char *text = format_text("p%d=%.17g", first, centre(first));
    for (int i = first + 1; i < LAST; i++) text = format_text("%s,p%d=%.17g", text, i, centre(i));
    return text;
}

TEST(maximum_likelihood_finds_each_of_the_most_parameters)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.no_intervals = 1;
    const fit_result fit = fit_bowl(&mle_method, &options);
    for (int i = 0; i < MAX_PARAMETERS; i++) assert_near(fit.estimates[i], centre(i), 1e-3);
    assert_near(fit.estimates[MAX_QUANTITIES - 1], DERIVED * centre(LAST), 1e-3);
    assert_near(fit.aic, 2 * (MAX_PARAMETERS - fit.loglik), 1e-9);
}

TEST(the_last_parameter_and_the_last_derived_value_get_their_profile_intervals)
{
    phylonn_estimate_options options = estimate_options(NULL);
    options.fix = fix_at_centres(1);
    const fit_result fit = fit_bowl(&mle_method, &options);
    const double upper = centre(LAST) + 1.959964 * deviation(LAST);
    assert_int_equal(fit.notes[LAST - 1].status, STATUS_FIXED);
    assert_int_equal(fit.notes[LAST].status, STATUS_OK);
    assert_near(fit.intervals[LAST].upper, upper, 1e-3);
    assert_near(fit.intervals[MAX_QUANTITIES - 1].upper, DERIVED * upper, 1e-2);
}

TEST(the_exact_posterior_covers_the_most_parameters)
{
    phylonn_estimate_options options = estimate_options(NULL);
    const fit_result fit = fit_bowl(&posterior_method, &options);
    assert_true(fit.effective >= 500);
    assert_near(fit.estimates[LAST], centre(LAST), 0.02);
    assert_near(fit.intervals[LAST].upper, centre(LAST) + 1.959964 * deviation(LAST), 0.04);
    assert_near(fit.estimates[MAX_QUANTITIES - 1], DERIVED * fit.estimates[LAST], 0.01);
    for (int i = 0; i < LAST; i++) assert_near(fit.estimates[i], 0.5, 0.1);
}

TEST(the_marginal_likelihood_of_twelve_parameters_equals_its_integral)
{
    enum { FIRST_FIXED = 11 };
    phylonn_estimate_options options = estimate_options(NULL);
    options.fix = fix_at_centres(FIRST_FIXED);
    double want = 0;
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        if (i >= FIRST_FIXED && i < LAST) continue;
        const double scale = deviation(i) * M_SQRT2;
        want +=
            log(scale * sqrt(M_PI) / 2 * (erf((1 - centre(i)) / scale) + erf(centre(i) / scale)));
    }
    assert_near(fit_bowl(&posterior_method, &options).log_marginal, want, 0.1);
}

static void assert_class_refused(model_class type, phylonn_status status, const char *words)
{
    phylonn_model *model;
    assert_fails(model_create(ctx, &type, &model), status, words);
    assert_null(model);
}

TEST(a_class_that_is_too_large_is_refused)
{
    model_class type = bowl_class();
    type.derived_count++;
    assert_class_refused(type, PHYLONN_ERR_LIMIT, "40 with its derived values");
    type.derived_count = 0;
    type.parameter_count++;
    assert_class_refused(type, PHYLONN_ERR_LIMIT, "limited to 32 parameters");
}

TEST(a_class_that_lacks_a_part_which_its_other_parts_need_is_refused)
{
    model_class types[] = {bd_model, bd_model, bd_model, bd_model};
    types[0].simulate = NULL;
    assert_class_refused(types[0], PHYLONN_ERR_ARGUMENT, "bd needs a simulator");
    types[1].derive_many = NULL;
    assert_class_refused(types[1], PHYLONN_ERR_ARGUMENT, "derive_many");
    types[2].search = NULL;
    assert_class_refused(types[2], PHYLONN_ERR_ARGUMENT, "search");
    types[3].derived_count = 3;
    types[3].parameter_count = 1; /* Mu then counts as derived, and no parameter is extinction. */
    assert_class_refused(types[3], PHYLONN_ERR_ARGUMENT, "for its turnover");
}

TEST(a_model_that_refuses_missing_species_simulates_none_under_any_prior)
{
    model_class type = bd_model;
    type.accepts = 0;
    phylonn_model *model;
    assert_ok(model_create(ctx, &type, &model));
    const phylonn_simulate_options options = simulate_options(NULL, 20);
    phylonn_dataset *trees;
    assert_ok(phylonn_simulate(ctx, model, &options, &trees));
    const phylonn_table *truth = phylonn_dataset_truth(trees);
    for (int64_t row = 0; row < 20; row++)
        assert_near(number_at(truth, row, "tips"), number_at(truth, row, "species"), 0);
    phylonn_dataset_free(trees);
    phylonn_model_free(model);
}

TEST(a_network_gives_no_estimate_for_a_clade_that_its_model_cannot_take)
{
    phylonn_estimator *network;
    assert_ok(phylonn_estimator_bundled(ctx, "bd", NULL, NULL, &network));
    model_class type = bd_model;
    type.accepts = 0;
    network->head.model->type = &type;
    const phylonn_tree *tree = reference_tree("bd_0044.nwk");
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = network;
    options.method = "nn";
    assert_true(number_at(estimate_tree(tree, &options), 0, "estimate") > 0);
    options.species = 2 * tree->tips;
    const phylonn_table *rows = estimate_tree(tree, &options);
    assert_true(isnan(number_at(rows, 0, "estimate")));
    assert_contains(text_at(rows, 0, "note"), "cannot take missing species");
    phylonn_estimator_free(network);
}

TEST(a_classifier_is_read_back_with_its_own_classes_in_their_order)
{
    phylonn_model *model;
    assert_ok(mixture_open(ctx, "pbd,bd", &model));
    phylonn_train_options options = tiny_training();
    options.prior = NULL;
    phylonn_estimator *trained, *loaded;
    assert_ok(phylonn_train(ctx, model, &options, &trained));
    phylonn_model_free(model);
    const text_buffer *file = saved_bytes(keep_estimator(trained));
    assert_ok(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &loaded));
    assert_int_equal(estimator_outputs(keep_estimator(loaded)), 2);
    assert_int_equal(mixture_class_named(loaded->head.model, "pbd"), 0);
    assert_int_equal(mixture_class_named(loaded->head.model, "bd"), 1);
    assert_int_equal(mixture_class_named(loaded->head.model, "ddd"), -1);
}

TEST(the_likelihood_methods_answer_with_an_architecture_that_is_not_bundled)
{
    const phylonn_tree *tree = reference_tree("bd_0044.nwk");
    const char *const methods[] = {"mle", "exact"};
    for (int i = 0; i < COUNT_OF(methods); i++) {
        phylonn_estimate_options options = estimate_options("bd");
        options.method = methods[i];
        options.recent = "none";
        const double guided = number_at(estimate_tree(tree, &options), 0, "estimate");
        options.architecture = "gnn";
        const phylonn_table *rows = estimate_tree(tree, &options);
        assert_string_equal(text_at(rows, 0, "method"), methods[i]);
        assert_near(number_at(rows, 0, "estimate") / guided, 1, 0.02);
    }
}

static void each_built_in_model_explains_its_forms_and_quantities(UNUSED void **state)
{
    for (const model_class *const *each = model_classes; *each; each++) {
        const model_class *type = *each;
        if (!type->variants)
            assert_contains(phylonn_model_explain(type->name, type->name), type->name);
        for (const char *const *form = type->variants; form && *form; form++)
            assert_contains(phylonn_model_explain(type->name, *form), type->name);
        for (int i = 0; i < type->parameter_count + type->derived_count; i++) {
            const char *name = type->quantities[i].name;
            assert_contains(phylonn_model_explain(type->name, name), name);
        }
    }
    assert_null(phylonn_model_explain("bd", "K"));
    assert_null(phylonn_model_explain("bowl", "lambda"));
    assert_null(phylonn_model_explain(NULL, "lambda"));
    assert_null(phylonn_model_explain("bd", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(maximum_likelihood_finds_each_of_the_most_parameters),
        CASE(the_last_parameter_and_the_last_derived_value_get_their_profile_intervals),
        CASE(the_exact_posterior_covers_the_most_parameters),
        CASE(the_marginal_likelihood_of_twelve_parameters_equals_its_integral),
        CASE(a_class_that_is_too_large_is_refused),
        CASE(a_class_that_lacks_a_part_which_its_other_parts_need_is_refused),
        CASE(a_model_that_refuses_missing_species_simulates_none_under_any_prior),
        CASE(a_network_gives_no_estimate_for_a_clade_that_its_model_cannot_take),
        CASE(a_classifier_is_read_back_with_its_own_classes_in_their_order),
        CASE(the_likelihood_methods_answer_with_an_architecture_that_is_not_bundled),
        CASE(each_built_in_model_explains_its_forms_and_quantities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
