#include "fixtures.h"

#include <sys/stat.h>
#include <unistd.h>

job_fixtures fixtures;

const char five_tips[] = "(((A:4.25,B:4.25):0.7500000000000001,C:5):3,(D:6,E:6):2):1e-30;";
static const char *const architectures[] = {"compact", "evopf", "phyloformer"};

phylonn_train_options smallest_training(const char *architecture)
{
    phylonn_train_options options = tiny_training();
    options.architecture = architecture;
    options.prior = NULL;
    options.count = options.batch = 100;
    options.width = options.readout_width = 4;
    options.epochs = options.depth = options.components = 1;
    return options;
}

phylonn_status train_on_trees(phylonn_context *own, phylonn_reader *reader, const char *path,
                              phylonn_estimator **out)
{
    phylonn_train_options options = smallest_training("lstm");
    options.epochs = 2;
    options.checkpoint = path;
    options.resume = 1;
    phylonn_table *truth;
    RETURN_IF_FAILED(phylonn_table_read(own, "bd.tsv", &truth));
    const phylonn_status status = phylonn_train_trees(own, reader, truth, NULL, &options, out);
    phylonn_table_free(truth);
    return status;
}

static phylonn_train_sequences_options sequence_training(int kind, phylonn_evolve_options *data)
{
    phylonn_train_sequences_options options = tiny_network(architectures[kind], data);
    data->model = "jc";
    data->duplicates = 1;
    options.count = options.batch = 2;
    options.epochs = options.depth = 1;
    options.width = 8;
    if (kind == 0) options.heads = options.pair_width = options.outer_width = PHYLONN_PRESET;
    return options;
}

static void write_small_files(void)
{
    write_text("trees.nex.gz",
               "#NEXUS begin trees; translate 1 A, 2 B; tree a = (((1:4,2:4):1,C:5):3,(D:6,E:6):2);"
               "tree b = ((1:4.5,2:1):1,C:5); tree c = ((1:4; end;");
    write_text("own.nwk", "((A:1,B:1):1,C:2);(A:1,B:1);((A:2,B:2):1.5,C:3.5);");
    const char *tree = "((((A:4,B:4):1,C:5):3,(D:6,E:6):2):1.5,Out:9.5);";
    write_text("sample.nwk", format_text("%s%s%s", tree, tree, tree));
    fixtures.own_truth = read_table(write_text("own.csv", "lambda\n1.5\n2\n3\n"));
    fixtures.truth = read_table(
        write_text("truth.csv", "tree,species,lambda,mu\n1,5,0.2,0.1\n2,5,0.2,0.1\n3,5,0.2,0.1\n"));
    fixtures.subclades = read_table(write_text("subclades.tsv", "clade\tspecies\nA,B\t4\n"));
    phylonn_table *traits;
    write_text("traits.csv", "tip,habitat\nA,sea\nB,river\nC,sea\nD,river\n");
    assert_ok(phylonn_table_read_traits(ctx, "traits.csv", &traits));
    fixtures.traits = keep_table(traits);
    assert_int_equal(mkdir("families", 0777), 0);
    write_text("families/one.nwk", read_text(TEST_DATA "/likelihood/bd_0021.nwk"));
}

static int stop_after_an_epoch(UNUSED void *user, UNUSED const phylonn_progress *progress)
{
    return access("checkpoint", F_OK) == 0;
}

static void write_training_files(void)
{
    phylonn_simulate_options source = simulate_options(NULL, 120);
    source.prior = "paper";
    source.ranges = "lambda=0.1:0.11";
    text_buffer *bytes;
    phylonn_dataset_options contents;
    phylonn_dataset_options_init(&contents, sizeof contents);
    contents.statistics = 1;
    assert_ok(phylonn_dataset_simulate(ctx, fixtures.bd, &source, &contents, open_memory(&bytes)));
    write_bytes("bd.dataset", bytes->data, (size_t)bytes->length);
    assert_ok(phylonn_simulate_stream(ctx, fixtures.bd, &source, open_memory(&bytes), NULL, NULL));
    write_text("bd.nwk", bytes->data);
    write_text("bd.tsv", table_as(phylonn_dataset_truth(simulate("bd", &source)), PHYLONN_TSV));
    phylonn_estimator *none;
    phylonn_context_set_progress(ctx, stop_after_an_epoch, NULL);
    assert_fails(train_on_trees(ctx, open_file("bd.nwk"), "checkpoint", &none),
                 PHYLONN_ERR_CANCELLED, "");
    phylonn_context_set_progress(ctx, NULL, NULL);
}

int fixtures_set_up(void **state)
{
    if (test_set_up(state) != 0) return -1;
    assert_ok(phylonn_context_set_threads(ctx, 1));
    fixtures.tree = parse(five_tips);
    fixtures.bd = model_named("bd", NULL);
    fixtures.alignment =
        alignment_of(">A\nACGTACGT\n>B\nACGTACGA\n>C\nACCTAGGA\n>D\nTCCTAGGA\n>E\nTCCTTGGA\n");
    write_small_files();
    write_training_files();
    phylonn_estimator *made;
    assert_ok(phylonn_estimator_bundled(ctx, "bd", NULL, NULL, &made));
    fixtures.estimator = keep_estimator(made);
    const phylonn_train_options options = smallest_training("boost-ss-bt");
    assert_ok(phylonn_train_dataset(ctx, "bd.dataset", &options, &made));
    fixtures.ensemble = keep_estimator(made);
    const text_buffer *bytes = saved_bytes(made);
    write_bytes("weights.gz", bytes->data, (size_t)bytes->length);
    for (int kind = 0; kind < COUNT_OF(architectures); kind++) {
        phylonn_evolve_options data;
        const phylonn_train_sequences_options sizes = sequence_training(kind, &data);
        fixtures.networks[kind] = trained_network(&sizes);
    }
    bytes = network_bytes(fixtures.networks[2]);
    write_bytes("phyloformer", bytes->data, (size_t)bytes->length);
    return 0;
}
