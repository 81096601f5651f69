/* The fast likelihood of sites against a plain one in double precision. */
#include "sequence/likelihood/log_likelihood.h"
#include "sequence/likelihood/tree_search.h"
#include "support/network_support.h"
#include "support/tree_distance.h"

enum { LEAVES = 9, NODES = 2 * LEAVES - 2 };

static void transition(const substitution *m, double length, double p[MAX_STATES][MAX_STATES])
{
    for (int i = 0; i < m->states * m->states; i++) {
        const int a = i / m->states, b = i % m->states;
        p[a][b] = 0;
        for (int k = 0; k < m->states; k++)
            p[a][b] += m->vectors[k][a] * m->vectors[k][b] * exp(m->values[k] * length);
        p[a][b] *= sqrt(m->frequencies[b] / m->frequencies[a]);
    }
}

/* Add `weight` times each site's likelihood at one rate. */
static void add_plainly(const phylonn_alignment *alignment, const substitution *m,
                        const leaf_tree *tree, double rate, double weight, double *sums)
{
    static double p[NODES][MAX_STATES][MAX_STATES];
    for (int i = 0; i + 1 < NODES; i++) transition(m, rate * tree->nodes[i].length, p[i]);
    for (int64_t site = 0; site < alignment->sites; site++) {
        double partials[NODES][MAX_STATES];
        for (int i = 0; i < NODES * MAX_STATES; i++) {
            const int node = i / MAX_STATES, a = i % MAX_STATES;
            partials[node][a] =
                node >= LEAVES ||
                residue_states(alignment->letters, alignment_row(alignment, node)[site]) >> a & 1;
        }
        for (int i = 0; i < (NODES - 1) * m->states; i++) {
            const int node = i / m->states, a = i % m->states;
            double sum = 0;
            for (int b = 0; b < m->states; b++) sum += p[node][a][b] * partials[node][b];
            partials[tree->nodes[node].parent][a] *= sum;
        }
        for (int a = 0; a < m->states; a++)
            sums[site] += weight * m->frequencies[a] * partials[NODES - 1][a];
    }
}

/* With gamma rates, by the trapezoid rule on their logs. */
static double plain_log_likelihood(const phylonn_alignment *alignment, const substitution *model,
                                   const leaf_tree *tree, double alpha)
{
    double *sums = test_memory(alignment->sites, sizeof *sums), total = 0;
    if (isinf(alpha)) add_plainly(alignment, model, tree, 1, 1, sums);
    for (int i = -28; !isinf(alpha) && i < 9; i++) {
        const double rate = exp(0.4 * i);
        add_plainly(alignment, model, tree, rate,
                    0.4 * pow(alpha * rate, alpha) * exp(-alpha * rate) / tgamma(alpha), sums);
    }
    for (int64_t site = 0; site < alignment->sites; site++) total += log(sums[site]);
    return total;
}

static known_alignment *example_of(const char *model_name, int64_t sites, substitution *model)
{
    phylonn_evolve_options options = evolve_options(model_name, 3, sites);
    options.alpha = 0.8;
    options.tree = parse("(((A:.00001,B:.002):.3,(C:.1,D:.4):.03):.1,(E:.2,(F:.6,G:.05):.02):.1,"
                         "(H:.9,I:.3):.05);");
    known_alignment *example = evolve_one(&options, 0);
    alignment_row(example->alignment, 0)[1] = alignment_row(example->alignment, 0)[2] = 'A';
    alignment_row(example->alignment, 1)[1] = 'C';
    alignment_row(example->alignment, 3)[4] = '-';
    alignment_row(example->alignment, 4)[5] = 'B';
    assert_ok(substitution_for(ctx, example->alignment, model_name, model));
    return example;
}

static const rate_category one_rate[] = {{1, 1}};

/* Returns a partition of all the example's sites, at one rate. */
static site_partition whole_of(const known_alignment *example, const substitution *model)
{
    return (site_partition){NULL, example->alignment->sites, *model, one_rate, 1};
}

static double plain_partition(const known_alignment *example, const site_partition *partition)
{
    double *sums = test_memory(example->alignment->sites, sizeof *sums), total = 0;
    for (int64_t k = 0; k < partition->category_count; k++)
        add_plainly(example->alignment, &partition->model, &example->tree,
                    partition->categories[k].rate, partition->categories[k].weight, sums);
    for (int64_t i = 0; i < partition->site_count; i++) total += log(sums[partition->sites[i]]);
    return total;
}

static void assert_log_likelihood(const known_alignment *example, const site_model *model,
                                  double want)
{
    ON_EVERY_BACK_END
    {
        double got;
        assert_ok(site_model_log_likelihood(ctx, model, example->alignment, &example->tree, &got));
        assert_near(got, want, 2e-3);
    }
}

TEST(site_logs_match_on_every_instruction_set)
{
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        substitution model;
        const known_alignment *example = example_of(is_dna ? "gtr" : "lg", 70, &model);
        const site_partition all = whole_of(example, &model);
        assert_log_likelihood(
            example, &(site_model){&all, 1},
            plain_log_likelihood(example->alignment, &model, &example->tree, INFINITY));
    }
}

/* Every third site is in the second partition. Sites 6 and 8 have one known residue, and site 7
 * has none. */
TEST(partitions_have_their_own_models_and_rates)
{
    enum { SITES = 90 };
    const rate_category slow[] = {{0, 0.3}, {0.4, 0.5}, {1.5, 0.2}}, fast[] = {{1, 0.6}, {4, 0.4}};
    int64_t sites[2][SITES];
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        site_partition partitions[2] = {
            {.sites = sites[0], .categories = slow, .category_count = COUNT_OF(slow)},
            {.sites = sites[1], .categories = fast, .category_count = COUNT_OF(fast)}};
        const known_alignment *example =
            example_of(is_dna ? "gtr" : "lg", SITES, &partitions[0].model);
        assert_ok(
            substitution_for(ctx, example->alignment, is_dna ? "jc" : "wag", &partitions[1].model));
        for (int64_t leaf = 0; leaf < LEAVES; leaf++)
            memcpy(alignment_row(example->alignment, leaf) + 6, leaf == 2 ? "B-C" : "---", 3);
        for (int64_t site = 0; site < SITES; site++) {
            const int part = site % 3 == 2;
            sites[part][partitions[part].site_count++] = site;
        }
        assert_log_likelihood(example, &(site_model){partitions, 2},
                              plain_partition(example, &partitions[0]) +
                                  plain_partition(example, &partitions[1]));
    }
}

/* From the plain likelihood's slope and curvature, in standard errors. */
static double distance_from_best(const known_alignment *example, const substitution *model,
                                 leaf_tree *tree, int32_t node, double alpha)
{
    if (!tree->nodes) FAIL("no tree was fitted");
    double values[3];
    const double length = tree->nodes[node].length;
    for (int i = 0; i < 3; i++) {
        tree->nodes[node].length = length * (0.98 + 0.02 * i);
        values[i] = plain_log_likelihood(example->alignment, model, tree, alpha);
    }
    tree->nodes[node].length = length;
    return (values[2] - values[0]) / 2 / sqrt(2 * values[1] - values[0] - values[2]);
}

TEST(fitted_lengths_are_best_under_the_whole_gamma)
{
    for (int is_dna = 0; is_dna < 2; is_dna++) {
        substitution model;
        const known_alignment *example = example_of(is_dna ? "gtr" : "lg", 400, &model);
        const site_partition all = whole_of(example, &model);
        double first_alpha = 0;
        leaf_tree fitted = {0};
        ON_EVERY_BACK_END
        {
            site_tree p = {0};
            double alpha = 3;
            assert_ok(site_tree_open(ctx, example->alignment, &all, &example->tree, &p));
            assert_ok(fit_site_rates(ctx, &p, &alpha));
            for (int round = 0; round < 3; round++) {
                assert_ok(site_tree_fit_lengths(ctx, &p, NULL));
                assert_ok(fit_site_rates(ctx, &p, &alpha));
            }
            assert_ok(unrooted_to(ctx, &p.tree, &fitted));
            site_tree_release(&p);
            if (first_alpha == 0) first_alpha = alpha;
            assert_near(alpha, first_alpha, 0.02);
        }
        assert_near(first_alpha, 0.8, 0.2);
        for (int32_t leaf = 2; leaf < LEAVES; leaf++)
            assert_near(distance_from_best(example, &model, &fitted, leaf, first_alpha), 0, 0.25);
        leaf_tree_release(&fitted);
    }
}

TEST(interchanges_mend_a_wrong_tree)
{
    substitution model;
    const known_alignment *example = example_of("lg", 2000, &model);
    const char **names = example->alignment->names;
    leaf_tree tree = {0};
    assert_ok(leaf_tree_import(
        ctx, parse("((((A:.1,C:.1):.1,B:.1):.1,D:.1):.1,((E:.1,F:.1):.1,G:.1):.1,(H:.1,I:.1):.1);"),
        names, LEAVES, &tree));
    site_tree p = {0};
    arrangements found[NODES];
    double alpha = 1;
    const site_partition all = whole_of(example, &model);
    assert_ok(site_tree_open(ctx, example->alignment, &all, &tree, &p));
    for (int round = 0; round < 2; round++) {
        assert_ok(fit_site_rates(ctx, &p, &alpha));
        assert_ok(search_interchanges(ctx, &p, 20, found));
    }
    assert_ok(unrooted_to(ctx, &p.tree, &tree));
    const tree_distance gap = distance_between(&tree, &example->tree);
    assert_near(gap.rf, 0, 0);
    assert_true(gap.kf < 0.15);
    site_tree_release(&p);
    leaf_tree_release(&tree);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(site_logs_match_on_every_instruction_set),
        NETWORK_CASE(partitions_have_their_own_models_and_rates),
        NETWORK_CASE(fitted_lengths_are_best_under_the_whole_gamma),
        NETWORK_CASE(interchanges_mend_a_wrong_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
