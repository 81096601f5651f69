/* Distorted recent splits: their simulation, their likelihood, and networks that are trained on
 * them. */
#include "diversification/methods/network/estimator.h"
#include "diversification/models/recent_likelihood.h"
#include "diversification/models/sampler.h"
#include "support/support.h"

static const likelihood_form of_tree = {GIVEN_SURVIVAL, false, true};

/* A clade with its likelihood under RECENT_AUTO. */
typedef struct loaded_clade {
    chronogram dated;
    likelihood data;
} loaded_clade;

static void load(const phylonn_model *model, const phylonn_tree *tree, int64_t species,
                 loaded_clade *out)
{
    const tree_requirements required = {
        .tolerance = 1e-3, .min_tips = 2, .keeps_joined_tips = true};
    assert_ok(chronogram_fill(ctx, tree, required, &out->dated));
    const clade_data clade = {tree, &out->dated, species};
    assert_ok(observed_likelihood_load(ctx, model, &clade, of_tree, RECENT_AUTO, &out->data));
}

static void unload(loaded_clade *clade)
{
    likelihood_release(&clade->data);
    chronogram_release(&clade->dated);
}

/* The expected values were found by quadrature, with the pulled rate in closed form. */
TEST(each_kind_adds_its_known_value_to_the_log_likelihood)
{
    const double age = 30;
    const struct {
        distortion given;
        double adds;
    } cases[] = {{{DISTORTION_GAP, 0.01795 / age, 0, false}, 0.26768},
                 {{DISTORTION_THINNED, 3 / age, 0.3, false}, -27.58194},
                 {{DISTORTION_EXCESS, 0.3 / age, 0.1, false}, -2.89777}};
    const char *names[] = {"bd", "tdbd"};
    const double parameters[][3] = {{0.2 * age, 0.1 * age}, {0.2 * age, 0, 0.1 * age}};
    for (int m = 0; m < COUNT_OF(names); m++) {
        loaded_clade clade = {0};
        const phylonn_model *model = model_named(names[m], NULL);
        load(model, reference_tree("sampled_0104.nwk"), 145, &clade);
        double value;
        assert_ok(model->type->log_likelihood(ctx, &clade.data, parameters[m], &value));
        assert_near(value + clade.data.offset, -279.817059, 1e-5);
        for (int i = 0; i < COUNT_OF(cases); i++) {
            assert_ok(
                distortion_log_ratio(ctx, &clade.data, parameters[m], cases[i].given, &value));
            assert_near(value, cases[i].adds, 0.01);
        }
        unload(&clade);
    }
}

/* If the trees are drawn from a density, the mean of any other density over it is 1. So this holds
 * only if the simulator and the likelihood describe the same distortions. */
TEST(the_plain_likelihood_over_the_observed_one_averages_one_on_distorted_trees)
{
    enum { TREES = 6000 };
    const char *names[] = {"bd", "tdbd"};
    const char *points[] = {"lambda=0.6,mu=0.3", "lambda=0.25,alpha=0.1,mu=0.1"};
    const double parameters[][3] = {{6, 3}, {2.5, 1, 1}};
    for (int m = 0; m < COUNT_OF(names); m++) {
        phylonn_simulate_options source = simulate_options(points[m], TREES);
        source.age = 10;
        source.recent = "auto";
        const phylonn_tree *const *trees = phylonn_dataset_trees(simulate(names[m], &source));
        const phylonn_model *model = model_named(names[m], NULL);
        loaded_clade clade = {0};
        double mean = 0, far_likelier = 0;
        for (int64_t i = 0; i < TREES; i++) {
            load(model, trees[i], phylonn_tree_tips(trees[i]), &clade);
            double plain, observed;
            assert_ok(model->type->log_likelihood(ctx, &clade.data, parameters[m], &plain));
            assert_ok(observed_log_likelihood(ctx, &clade.data, parameters[m], &observed));
            mean += exp(plain - observed) / TREES;
            far_likelier += observed > plain + 2;
        }
        unload(&clade);
        assert_near(mean, 1, 0.03);
        assert_true(far_likelier > 0.1 * TREES);
    }
}

TEST(each_kind_changes_a_tree_as_it_says)
{
    const phylonn_model *model = model_named("bd", NULL);
    tree_sampler sampler = {.model = model, .prior = model->priors[PRIOR_WIDE], .seed = 5};
    sampler.prior.recent = RECENT_AUTO;
    simulation run = {0};
    enum { TREES = 4000 };
    double unit[MAX_PARAMETERS], seen[DISTORTION_KINDS] = {0};
    for (int64_t i = 0; i < TREES; i++) {
        assert_ok(sampler_draw(ctx, &sampler, i, &run, unit));
        seen[run.distortion.kind]++;
        assert_in_range(run.tips, 5, run.species);
        assert_near(run.ages[0], 1, 0);
        if (run.distortion.kind == DISTORTION_GAP)
            assert_true(run.ages[run.tips - 2] >= run.distortion.age);
    }
    simulation_release(&run);
    const double shares[DISTORTION_KINDS] = {0.41, 0.1, 0.41, 0.05, 0.025};
    for (int kind = 0; kind < DISTORTION_KINDS; kind++)
        assert_near(seen[kind] / TREES, shares[kind], 0.15 * shares[kind] + 0.005);
}

TEST(the_exact_posterior_and_the_network_agree_under_auto_and_are_wider_than_the_plain_one)
{
    const phylonn_tree *tree = reference_tree("sampled_0104.nwk");
    for (int m = 0; m < 2; m++) {
        phylonn_estimate_options options = estimate_options(m ? "tdbd" : "bd");
        options.species = 145;
        const phylonn_table *quick = estimate_tree(tree, &options);
        options.method = "exact";
        const phylonn_table *exact = estimate_tree(tree, &options);
        options.recent = "none";
        const phylonn_table *plain = estimate_tree(tree, &options);
        assert_string_equal(text_at(exact, 0, "recent"), "auto");
        assert_string_equal(text_at(plain, 0, "recent"), "none");
        assert_near(number_at(quick, 0, "estimate") / number_at(exact, 0, "estimate"), 1, 0.05);
        assert_true(number_at(exact, 0, "upper") > 1.05 * number_at(plain, 0, "upper"));
    }
}

static void assert_setting(phylonn_estimate_options options, const char *want)
{
    const phylonn_table *rows = estimate_tree(reference_tree("bd_0021.nwk"), &options);
    assert_string_equal(text_at(rows, 0, "recent"), want);
    options.recent = strcmp(want, "none") == 0 ? "auto" : "none";
    const phylonn_tree *tree = reference_tree("bd_0021.nwk");
    phylonn_table *none;
    assert_fails(phylonn_estimate(ctx, &tree, 1, &options, &none), PHYLONN_ERR_ARGUMENT, "recent");
}

TEST(what_cannot_allow_for_distortions_is_plain_and_refuses_auto)
{
    phylonn_estimate_options options = estimate_options("bd");
    options.method = "mle";
    assert_setting(options, "none");
    options = estimate_options("bd");
    options.prior = "paper";
    assert_setting(options, "none");
    options = estimate_options("bd");
    options.condition = "size";
    assert_setting(options, "none");
    options = estimate_options("ddd");
    options.method = "exact";
    assert_setting(options, "none");
}

TEST(a_network_keeps_its_setting_and_gives_the_same_answer_from_its_half_precision_file)
{
    phylonn_train_options training = tiny_training();
    phylonn_estimate_options options = estimate_options(NULL);
    options.network = train("bd", &training);
    assert_setting(options, "none");
    const int64_t full_bytes = saved_bytes(options.network)->length;
    training.recent = "auto";
    training.half = 1;
    options.network = train("bd", &training);
    assert_setting(options, "auto");

    const text_buffer *file = saved_bytes(options.network);
    assert_true(file->length < full_bytes);
    const phylonn_table *before = estimate_tree(reference_tree("bd_0021.nwk"), &options);
    phylonn_estimator *loaded;
    assert_ok(phylonn_estimator_load_memory(ctx, file->data, (size_t)file->length, &loaded));
    options.network = keep_estimator(loaded);
    assert_string_equal(
        table_as(estimate_tree(reference_tree("bd_0021.nwk"), &options), PHYLONN_CSV),
        table_as(before, PHYLONN_CSV));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_kind_adds_its_known_value_to_the_log_likelihood),
        CASE(the_plain_likelihood_over_the_observed_one_averages_one_on_distorted_trees),
        CASE(each_kind_changes_a_tree_as_it_says),
        CASE(the_exact_posterior_and_the_network_agree_under_auto_and_are_wider_than_the_plain_one),
        CASE(what_cannot_allow_for_distortions_is_plain_and_refuses_auto),
        CASE(a_network_keeps_its_setting_and_gives_the_same_answer_from_its_half_precision_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
