/* Simulated alignments against the models that they should follow. */
#include "sequence/simulate/parts.h"
#include "support/faulty_host.h"
#include "support/network_support.h"

enum { SITES = 60000, PAIR_STATES = MAX_STATES * MAX_STATES };

static const double *const proteins[] = {lg_constants, wag_constants, jtt_constants};

/* Within 4.5 standard errors. */
static void assert_share(double count, double total, double chance)
{
    assert_near(count, total * chance, 4.5 * sqrt(total * chance * (1 - chance)) + 2);
}

static int state_at(const phylonn_alignment *alignment, int64_t row, int64_t site)
{
    const char *letters = state_letters[alignment->letters];
    return (int)(strchr(letters, alignment_row(alignment, row)[site]) - letters);
}

static const phylonn_alignment *pair_apart(phylonn_evolve_options options, double distance)
{
    options.tree = parse("(A:0.25,B:0.75);");
    options.rate = distance;
    return evolve_one(&options, 0)->alignment;
}

/* Of a at one end and b at the other, under gamma rates. */
static double joint_chance(const substitution *model, int a, int b, double distance, double alpha)
{
    double sum = 0;
    for (int k = 0; k < model->states; k++) {
        const double x = model->values[k] * distance;
        sum += model->vectors[k][a] * model->vectors[k][b] *
               (isinf(alpha) ? exp(x) : pow(1 - x / alpha, -alpha));
    }
    return sqrt(model->frequencies[a] * model->frequencies[b]) * sum;
}

TEST(lg_has_its_published_rates)
{
    double rates[PAIR_STATES], frequencies[MAX_STATES];
    substitution lg;
    rates_from_constants(lg_constants, MAX_STATES, rates, frequencies);
    assert_near(rates[0], -1.0895999, 1e-7);
    assert_near(rates[1], 0.0237801, 1e-7);
    assert_ok(substitution_from_constants(ctx, lg_constants, MAX_STATES, &lg));
    assert_near(joint_chance(&lg, 0, 0, 0.5, INFINITY) / frequencies[0], 0.5962609, 1e-7);
    assert_near(joint_chance(&lg, 0, 1, 0.5, INFINITY) / frequencies[0], 0.0115683, 1e-7);
}

TEST(proteins_have_their_models_frequencies_and_changes)
{
    static const char *const names[] = {"lg", "wag", "jtt"};
    static const double shapes[] = {INFINITY, 0.5, 2};
    for (int i = 0; i < 3; i++) {
        phylonn_evolve_options options = evolve_options(names[i], 3, SITES);
        options.alpha = shapes[i];
        const phylonn_alignment *pair = pair_apart(options, 0.8);
        substitution model;
        assert_ok(substitution_from_constants(ctx, proteins[i], MAX_STATES, &model));
        double counts[MAX_STATES][MAX_STATES] = {0};
        for (int64_t site = 0; site < SITES; site++)
            counts[state_at(pair, 1, site)][state_at(pair, 0, site)]++;
        for (int a = 0; a < MAX_STATES; a++) {
            double total = 0;
            for (int b = 0; b < MAX_STATES; b++) {
                assert_share(counts[a][b], SITES, joint_chance(&model, a, b, 0.8, shapes[i]));
                total += counts[a][b];
            }
            assert_share(total, SITES, model.frequencies[a]);
        }
    }
}

/* HKY's and GTR's frequencies are drawn, so the root's stand for them. */
TEST(dna_keeps_its_frequencies_and_changes_once_a_unit)
{
    static const char *const names[] = {"jc", "hky", "gtr"};
    double transition_shares[3] = {0};
    for (int draw = 0; draw < 15; draw++) {
        const int i = draw % 3;
        phylonn_evolve_options options = evolve_options(names[i], 3, SITES);
        options.alpha = INFINITY;
        options.tree = parse("(root:0,near:0.02,far:30);");
        const phylonn_alignment *three = evolve_one(&options, draw)->alignment;
        double counts[2][4] = {0}, changes = 0, transitions = 0;
        for (int64_t site = 0; site < SITES; site++) {
            const int root = state_at(three, 0, site);
            counts[0][root]++;
            counts[1][state_at(three, 2, site)]++;
            changes += root != state_at(three, 1, site);
            transitions += (root ^ state_at(three, 1, site)) == 2;
        }
        for (int base = 0; base < 4; base++)
            assert_near(counts[1][base], i ? counts[0][base] : SITES / 4.0,
                        4.5 * sqrt(SITES / 2.0));
        assert_share(changes, SITES, 0.0197);
        transition_shares[i] += transitions / changes / 5;
    }
    assert_near(transition_shares[0], 1.0 / 3, 0.025);
    assert_true(transition_shares[1] > 0.5);
    assert_true(transition_shares[2] > 0.5); /* kappa is near 4 */
}

static double pair_weight(int state)
{
    return state / MAX_STATES == state % MAX_STATES ? 30 : 1 + state % 3;
}

static const char *write_pair_matrix(const char *line_end)
{
    text_buffer text = {0};
    for (int row = 1; row < PAIR_STATES; row++) {
        for (int column = 0; column < row; column++)
            text_printf(ctx, &text, "%d ", 1 + (row + column) % 4);
        text_add(ctx, &text, line_end);
    }
    for (int state = 0; state < PAIR_STATES; state++)
        text_printf(ctx, &text, "%g ", pair_weight(state));
    write_text("pairs.txt", text.data);
    text_release(&text);
    return "pairs.txt";
}

TEST(coevolving_pairs_have_their_joint_frequencies)
{
    phylonn_evolve_options options = evolve_options("pairs", 3, SITES);
    options.matrix = write_pair_matrix("\r\n");
    const phylonn_alignment *far = pair_apart(options, 4), *near = pair_apart(options, 0.01);
    double counts[PAIR_STATES] = {0}, total = 0, changes = 0;
    for (int64_t site = 0; site < SITES; site += 2) {
        counts[MAX_STATES * state_at(far, 1, site) + state_at(far, 1, site + 1)]++;
        changes += memcmp(alignment_row(near, 0) + site, alignment_row(near, 1) + site, 2) != 0;
    }
    for (int pair = 0; pair < PAIR_STATES; pair++) total += pair_weight(pair);
    for (int pair = 0; pair < PAIR_STATES; pair++)
        assert_share(counts[pair], SITES / 2.0, pair_weight(pair) / total);
    assert_share(changes, SITES / 2.0, 0.02);
    evolver *source;
    options.matrix = write_text("short.txt", "1 2 3");
    assert_fails(evolver_open(ctx, &options, RANDOM_ALIGNMENTS, &source), PHYLONN_ERR_FORMAT,
                 "short.txt: expected 80200 numbers");
    evolver_close(source);
}

TEST(codons_under_selection_keep_their_stationary_law)
{
    enum { DRAWS = 20000 };
    double fitness[MAX_STATES], total = 0;
    for (int a = 0; a < MAX_STATES; a++) fitness[a] = sin(3 * a);
    for (int codon = 0; codon < CODONS; codon++)
        total += codon_residue(codon) < 0 ? 0 : exp(fitness[codon_residue(codon)]);
    leaf_tree pair = {(leaf_node[]){{0, NAN, 2}, {5, NAN, 2}, {NAN, NAN, -1}}, 2, 3};
    random_stream random = random_open(1, RANDOM_ALIGNMENTS, 0);
    ziggurat waits;
    ziggurat_init(&waits);
    for (int bonus = 0; bonus <= 2; bonus += 2) {
        codon_site site;
        codon_site_prepare(fitness, bonus, &site);
        double counts[CODONS] = {0};
        for (int draw = 0; draw < DRAWS; draw++) {
            int32_t codons[3];
            codon_evolve(&random, &waits, &site, &pair, 1, codons);
            counts[codons[1]]++;
        }
        for (int codon = 0; codon < CODONS; codon++) {
            const int residue = codon_residue(codon);
            assert_share(counts[codon], DRAWS, site.frequencies[codon]);
            if (bonus == 0)
                assert_near(site.frequencies[codon],
                            residue < 0 ? 0 : exp(fitness[residue]) / total, 1e-12);
        }
    }
}

TEST(selection_replaces_one_residue_a_unit)
{
    const phylonn_alignment *pair = pair_apart(evolve_options("selection", 3, 6000), 0.05);
    double changes = 0;
    for (int64_t site = 0; site < pair->sites; site++)
        changes += state_at(pair, 0, site) != state_at(pair, 1, site);
    assert_share(changes, (double)pair->sites, 0.048);
}

/* A branch deletes 4 sites at a time, and the other inserts 5. */
TEST(gaps_come_at_their_rate)
{
    phylonn_evolve_options options = evolve_options(NULL, 3, 4 * (int64_t)SITES);
    options.gaps = 0.01;
    const phylonn_alignment *pair = pair_apart(options, 1);
    double gaps[2] = {0};
    for (int64_t i = 0; i < 2 * pair->sites; i++)
        gaps[i % 2] += alignment_row(pair, i % 2)[i / 2] == '-';
    assert_near(gaps[0] / (double)pair->sites, 0.01 * (0.25 * 4 + 0.75 * 5) * 0.96, 0.005);
    assert_near(gaps[1] / (double)pair->sites, 0.01 * (0.75 * 4 + 0.25 * 5) * 0.96, 0.005);
}

/* A fragment keeps 32.5% of the sites on average, and a choice of genes half. */
TEST(partial_sequences_come_at_their_share)
{
    enum { ALIGNMENTS = 250, TAXA = 32, LENGTH = 200 };
    phylonn_evolve_options options = evolve_options("jc", TAXA, LENGTH);
    options.missing = 0.3;
    double partial = 0, blanks = 0;
    for (int i = 0; i < ALIGNMENTS; i++) {
        const phylonn_alignment *alignment = evolve_one(&options, i)->alignment;
        for (int64_t row = 0; row < TAXA; row++) {
            const char *residues = alignment_row(alignment, row);
            assert_true(strspn(residues, "-") < LENGTH);
            partial += strchr(residues, '-') != NULL;
            for (; *residues; residues++) blanks += *residues == '-';
        }
    }
    assert_near(partial / (ALIGNMENTS * TAXA), 0.3, 0.02);
    assert_near(blanks / partial / LENGTH, 1 - (0.325 + 0.5) / 2, 0.03);
}

TEST(the_priors_trees_have_the_published_diameters_and_a_birth_death_shape)
{
    enum { TREES = 4000, LEAVES = 12 };
    static const double quantiles[] = {0.127, 1.354, 2.754, 5.1, 9.808},
                        levels[] = {0.05, 0.25, 0.5, 0.75, 0.95};
    double below[5] = {0}, cherries = 0, paths[LEAVES * LEAVES];
    random_stream random = random_open(1, RANDOM_ALIGNMENTS, 0);
    leaf_tree tree = {0};
    for (int i = 0; i < TREES; i++) {
        assert_ok(draw_prior_tree(ctx, &random, LEAVES, 0, &tree));
        assert_ok(leaf_tree_paths(ctx, &tree, paths));
        double diameter = 0;
        for (int pair = 0; pair < LEAVES * LEAVES; pair++) {
            const leaf_node *a = &tree.nodes[pair / LEAVES], *b = &tree.nodes[pair % LEAVES];
            diameter = fmax(diameter, paths[pair]);
            cherries += a < b && a->parent == b->parent;
            assert_true(a->length >= 0.001);
        }
        for (int k = 0; k < 5; k++) below[k] += diameter < quantiles[k];
    }
    leaf_tree_release(&tree);
    for (int k = 0; k < 5; k++) assert_share(below[k], TREES, levels[k]);
    assert_near(cherries / TREES, LEAVES / 3.0, 0.05);
}

static phylonn_status write_both(void *user, UNUSED int64_t index,
                                 const phylonn_alignment *alignment, const phylonn_tree *tree)
{
    if (!user) return PHYLONN_OK;
    RETURN_IF_FAILED(phylonn_alignment_write(ctx, alignment, user));
    return phylonn_tree_write(ctx, tree, user);
}

static phylonn_evolve_options varied_options(void)
{
    phylonn_evolve_options options = evolve_options("hky", 4, 30);
    options.taxa_most = 9;
    options.gaps = 0.1;
    options.jitter = 1;
    options.varied = 1;
    return options;
}

TEST(threads_do_not_change_the_bytes)
{
    const phylonn_evolve_options options = varied_options();
    text_buffer *bytes[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(phylonn_context_set_threads(ctx, 1 + 2 * i));
        assert_ok(phylonn_evolve(ctx, &options, 30, write_both, open_memory(&bytes[i])));
    }
    assert_same_bytes(bytes[0], bytes[1]);
}

TEST(impossible_requests_are_refused)
{
    phylonn_evolve_options options = evolve_options("jc", 10, 1);
    options.duplicates = 0;
    assert_fails(phylonn_evolve(ctx, &options, 1, write_both, NULL), PHYLONN_ERR_LIMIT,
                 "two sequences were the same");
    options.tree = parse("(A:1,B:-1);");
    assert_fails(phylonn_evolve(ctx, &options, 1, write_both, NULL), PHYLONN_ERR_FORMAT, "length");
    options.tree = parse("('A b':1,C:1,A_b:1);");
    assert_fails(phylonn_evolve(ctx, &options, 1, write_both, NULL), PHYLONN_ERR_FORMAT,
                 "two tips");
    options.tree = parse("(A:1,:1,T2:1);");
    assert_fails(phylonn_evolve(ctx, &options, 1, write_both, NULL), PHYLONN_ERR_FORMAT, "or none");
    options = evolve_options("pairs", 5, 10);
    assert_fails(phylonn_evolve(ctx, &options, 1, write_both, NULL), PHYLONN_ERR_ARGUMENT,
                 "matrix");
}

static phylonn_status evolve_a_few(phylonn_context *own)
{
    const phylonn_evolve_options options = varied_options();
    return phylonn_evolve(own, &options, 4, write_both, NULL);
}

TEST(shortage_and_cancelling_leak_nothing)
{
    assert_survives_faults(evolve_a_few);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_CASE(lg_has_its_published_rates),
        NETWORK_CASE(proteins_have_their_models_frequencies_and_changes),
        NETWORK_CASE(dna_keeps_its_frequencies_and_changes_once_a_unit),
        NETWORK_CASE(coevolving_pairs_have_their_joint_frequencies),
        NETWORK_CASE(codons_under_selection_keep_their_stationary_law),
        NETWORK_CASE(selection_replaces_one_residue_a_unit),
        NETWORK_CASE(gaps_come_at_their_rate),
        NETWORK_CASE(partial_sequences_come_at_their_share),
        NETWORK_CASE(the_priors_trees_have_the_published_diameters_and_a_birth_death_shape),
        NETWORK_CASE(threads_do_not_change_the_bytes),
        NETWORK_CASE(impossible_requests_are_refused),
        NETWORK_CASE(shortage_and_cancelling_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
