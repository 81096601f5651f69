/* A linear regression for the rates of pbd, which the network must beat. */
#include "diversification/dataset/features.h"
#include "oracles/oracles.h"

enum { FEATURES = TIME_FEATURES + SHAPE_FEATURES, TERMS = FEATURES + 1, TREES = 30000 };

struct regression {
    double equations[TERMS][TERMS + 2]; /* solved in place; the last two columns are the answers */
};

/* Gives the crown age. */
static double terms_of(const phylonn_tree *tree, double *terms)
{
    chronogram dated = {0};
    shape_node *scratch = NULL;
    float features[FEATURES];
    const tree_requirements required = {.tolerance = DEFAULT_TOLERANCE,
                                        .min_tips = MIN_TIPS_FOR_RATES};
    assert_ok(chronogram_fill(ctx, tree, required, &dated));
    time_features(dated.ages, dated.tips, dated.tips, features);
    assert_ok(shape_features(ctx, tree, &dated, &scratch, features + TIME_FEATURES));
    for (int i = 0; i < TERMS; i++) terms[i] = i < FEATURES ? features[i] : 1;
    double age = dated.crown_age;
    chronogram_release(&dated);
    mem_free(scratch);
    return age;
}

static void solve(regression *fit)
{
    for (int i = 0; i < TERMS; i++) fit->equations[i][i] += 1e-3; /* some features repeat others */
    for (int pivot = 0; pivot < TERMS; pivot++) {
        for (int j = TERMS + 1; j >= pivot; j--)
            fit->equations[pivot][j] /= fit->equations[pivot][pivot];
        for (int i = 0; i < TERMS; i++)
            for (int j = TERMS + 1; i != pivot && j >= pivot; j--)
                fit->equations[i][j] -= fit->equations[i][pivot] * fit->equations[pivot][j];
    }
}

const regression *fit_pbd_regression(const char *prior)
{
    regression *fit = test_memory(1, sizeof *fit);
    phylonn_simulate_options options = simulate_options(NULL, TREES);
    options.prior = prior;
    options.sampling = 1;
    const phylonn_dataset *trees = simulate("pbd", &options);
    for (int64_t tree = 0; tree < TREES; tree++) {
        double row[TERMS + 2], age = terms_of(phylonn_dataset_trees(trees)[tree], row);
        row[TERMS] = age * number_at(phylonn_dataset_truth(trees), tree, "lambda1");
        row[TERMS + 1] = age * number_at(phylonn_dataset_truth(trees), tree, "lambda3");
        for (int i = 0; i < TERMS; i++)
            for (int j = 0; j < TERMS + 2; j++) fit->equations[i][j] += row[i] * row[j];
    }
    solve(fit);
    return fit;
}

void predict_pbd(const regression *fit, const phylonn_tree *tree, double rates[2])
{
    double terms[TERMS], age = terms_of(tree, terms);
    for (int target = 0; target < 2; target++) {
        rates[target] = 0;
        for (int i = 0; i < TERMS; i++)
            rates[target] += terms[i] * fit->equations[i][TERMS + target] / age;
    }
}
