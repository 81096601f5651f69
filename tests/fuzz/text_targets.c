/* Trees, alignments and tables. Each input is a whole file. */
#include "harness.h"

#include "diversification/dataset/truth.h"
#include "diversification/species.h"
#include "tree/columns.h"
#include "tree/formats/newick.h"

#include <math.h>

enum { BLOCK_BYTES = 1 << 16, MOST_SPECTRUM_TIPS = 12 };

/* Whatever annotations a tree has, they and a value that is added to them must read back. */
static void use_columns(fuzz_run *run, const phylonn_tree *given)
{
    phylonn_tree *tree, *back;
    text_buffer first = {0}, second = {0};
    const int64_t last = phylonn_tree_nodes(given) - 1;
    REQUIRE(run, phylonn_tree_copy(run->ctx, given, &tree) == PHYLONN_OK);
    REQUIRE(run, tree_set_number(run->ctx, tree, last, "rate", 0.5) == PHYLONN_OK);
    REQUIRE(run,
            newick_format(run->ctx, tree, NEWICK_EXACT | NEWICK_COLUMNS, &first) == PHYLONN_OK);
    REQUIRE(run, phylonn_tree_parse(run->ctx, first.data, &back) == PHYLONN_OK);
    REQUIRE(run,
            newick_format(run->ctx, back, NEWICK_EXACT | NEWICK_COLUMNS, &second) == PHYLONN_OK);
    REQUIRE(run, strcmp(first.data, second.data) == 0);
    const char *rate = tree_get_value(run->ctx, back, last, "rate", &first);
    REQUIRE(run, rate != NULL);
    REQUIRE(run, strcmp(rate, "0.5") == 0);
    text_release(&first);
    text_release(&second);
    phylonn_tree_free(tree);
    phylonn_tree_free(back);
}

static void use_tree(fuzz_run *run, const phylonn_tree *tree)
{
    phylonn_tree *back;
    text_truncate(&run->written, 0);
    REQUIRE(run, phylonn_tree_write(run->ctx, tree, run->output) == PHYLONN_OK);
    REQUIRE(run, phylonn_tree_parse(run->ctx, run->written.data, &back) == PHYLONN_OK);
    REQUIRE(run, same_trees(tree, back));
    phylonn_tree_free(back);
    use_columns(run, tree);

    phylonn_table *rows;
    phylonn_stats_options options;
    phylonn_stats_options_init(&options, sizeof options);
    if (phylonn_tree_tips(tree) > MOST_SPECTRUM_TIPS) options.only = "gamma,colless,beta";
    if (!run->is_accepted) { /* the first tree alone, since they are slow */
        REQUIRE(run, phylonn_stats(run->ctx, &tree, 1, &options, &rows) == PHYLONN_OK);
        phylonn_table_free(rows);
    }
    run->is_accepted = true;
}

static phylonn_reader *open_fuzzed(fuzz_run *run)
{
    phylonn_reader *reader;
    REQUIRE(run,
            phylonn_reader_open(run->ctx, &(const char *){FUZZ_FILE}, 1, &reader) == PHYLONN_OK);
    return reader;
}

static void check_trees(fuzz_run *run, const phylonn_select_options *selection)
{
    phylonn_reader *reader = open_fuzzed(run);
    if (selection) REQUIRE(run, phylonn_reader_select(run->ctx, reader, selection) == PHYLONN_OK);
    REQUIRE(run,
            phylonn_check_stream(run->ctx, reader, NULL, fuzz_ignore_rows, NULL) == PHYLONN_OK);
    phylonn_reader_free(reader);
}

/* Move the input to where the reader's first block ends within it. */
static void write_across_blocks(fuzz_run *run)
{
    size_t padding = BLOCK_BYTES - (unsigned char)run->bytes[run->size - 1] % run->size;
    char *text = mem_alloc(run->ctx, 1, padding + run->size);
    REQUIRE(run, text);
    memset(text, '\n', padding);
    memcpy(text + padding, run->bytes, run->size);
    fuzz_write(run, text, padding + run->size);
    mem_free(text);
}

void fuzz_trees(fuzz_run *run)
{
    fuzz_write(run, run->bytes, run->size);
    phylonn_reader *reader = open_fuzzed(run);
    for (bool ended = false; !ended;) {
        phylonn_tree *tree;
        ended = fuzz_read_or_refused(run, phylonn_reader_next(run->ctx, reader, &tree)) && !tree;
        if (tree) use_tree(run, tree);
        phylonn_tree_free(tree);
    }
    phylonn_reader_free(reader);

    /* The size picks the rest, so that an input stays a plain file. */
    phylonn_select_options selection;
    phylonn_select_options_init(&selection, sizeof selection);
    selection.burnin = run->size % 8 == 1 ? 0.5 : 0;
    selection.drop = run->size % 8 == 3 ? "A" : NULL;
    selection.clade = run->size % 8 == 5 ? "A,B" : NULL;
    selection.drop_extinct = run->size % 3 == 0;
    selection.tree_column = run->size % 8 == 7 ? "psi" : NULL;
    if (run->size % 64 == 32) write_across_blocks(run);
    check_trees(run, run->size % 2 ? &selection : NULL);
}

static void use_alignment(fuzz_run *run, const phylonn_alignment *alignment)
{
    phylonn_table *row;
    REQUIRE(run, phylonn_alignment_describe(run->ctx, alignment, &row) == PHYLONN_OK);
    phylonn_table_free(row);

    phylonn_alignment *back;
    int64_t count = phylonn_alignment_count(alignment);
    REQUIRE(run, phylonn_alignment_write(run->ctx, alignment, run->output) == PHYLONN_OK);
    REQUIRE(run,
            phylonn_alignment_parse(run->ctx, run->written.data, (size_t)run->written.length,
                                    phylonn_alignment_alphabet(alignment), &back) == PHYLONN_OK);
    REQUIRE(run, phylonn_alignment_count(back) == count);
    for (int64_t i = 0; i < count; i++) {
        const char *residues = phylonn_alignment_sequence(alignment, i);
        REQUIRE(run, (int64_t)strlen(residues) == phylonn_alignment_sites(alignment));
        REQUIRE(run, strcmp(residues, phylonn_alignment_sequence(back, i)) == 0);
    }
    phylonn_alignment_free(back);
    run->is_accepted = true;
}

static void check_remark(void *user, const char *remark)
{
    REQUIRE(user, *remark && !strpbrk(remark, "\r\n"));
}

/* An input that does not start with `header` gets it, so that it reaches that format's reader. */
static void read_alignment(fuzz_run *run, const char *header)
{
    static const char *const alphabets[] = {NULL, NULL, "protein", "dna"};
    static const char *const dots[] = {NULL, NULL, NULL, "gap", "match"};
    text_buffer text = {0};
    text_add(run->ctx, &text, starts_with_word(run->bytes, header) ? "" : header);
    text_append(run->ctx, &text, run->bytes, (int64_t)run->size);
    fuzz_write(run, text_string(&text), (size_t)text.length);
    text_release(&text);

    const phylonn_alignment_options options = {sizeof options, alphabets[run->size % 4],
                                               dots[run->size % 5]};
    phylonn_alignment *alignment;
    phylonn_context_set_remarks(run->ctx, check_remark, run);
    if (fuzz_read_or_refused(
            run, phylonn_alignment_read_with(run->ctx, FUZZ_FILE, &options, &alignment)))
        use_alignment(run, alignment);
    phylonn_alignment_free(alignment);
}

void fuzz_alignments(fuzz_run *run)
{
    read_alignment(run, "");
}

void fuzz_clustal(fuzz_run *run)
{
    read_alignment(run, "CLUSTAL ");
}

void fuzz_stockholm(fuzz_run *run)
{
    read_alignment(run, "# STOCKHOLM 1.0\n");
}

void fuzz_mega(fuzz_run *run)
{
    read_alignment(run, "#MEGA\n");
}

void fuzz_pir(fuzz_run *run)
{
    read_alignment(run, ">P1;");
}

static void use_as_species(fuzz_run *run, const phylonn_table *table)
{
    static const char *const files[] = {"a.nwk", "trees/B.nwk.gz", NULL};
    species_source source = {0};
    text_buffer note = {0};
    if (species_source_open(run->ctx, 0, 0, table, run->size % 2, &source) == PHYLONN_OK)
        for (int64_t i = 0; i < 2 * COUNT_OF(files); i++) {
            int64_t species;
            const tree_identity tree = {files[i / 2], 1 + i % 2, i % 2 ? "a" : NULL};
            if (species_of_tree(run->ctx, &source, tree, 5, &species, &note) == PHYLONN_OK)
                REQUIRE(run, species >= 5);
        }
    text_release(&note);
    species_source_release(&source);
}

static void use_as_truth(fuzz_run *run, const phylonn_table *table)
{
    phylonn_truth_options columns;
    phylonn_truth_options_init(&columns, sizeof columns);
    columns.rates = run->size % 2 ? "none" : NULL;
    phylonn_reader *reader = fuzz_reader(run);
    text_truncate(&run->written, 0);
    if (phylonn_dataset_import(run->ctx, reader, table, &columns, NULL, run->output) ==
        PHYLONN_OK) {
        phylonn_table *about;
        fuzz_write(run, run->written.data, (size_t)run->written.length);
        REQUIRE(run, phylonn_dataset_describe(run->ctx, FUZZ_FILE, &about) == PHYLONN_OK);
        phylonn_table_free(about);
    }
    phylonn_reader_free(reader);
}

static void use_as_results(fuzz_run *run, const phylonn_table *table)
{
    phylonn_table *figures;
    if (phylonn_plot(run->ctx, table, NULL, &figures) != PHYLONN_OK) return;
    REQUIRE(run, phylonn_table_rows(figures) == 1);
    phylonn_table_free(figures);
}

/* A tree that does not suit the tables gets a row that says so. Returns whether one did suit. */
static bool use_for_states(fuzz_run *run, const phylonn_table *traits, const phylonn_table *clades)
{
    phylonn_loglik_options options;
    phylonn_loglik_options_init(&options, sizeof options);
    options.model = "states";
    options.at = traits ? "lambda=0.2,mu=0.1,q01=0.1,q10=0.2" : "lambda=0.2,mu=0.1";
    options.traits = traits;
    options.clade_species = clades;
    phylonn_tree *tree = fuzz_tree(run);
    phylonn_table *rows;
    bool suits =
        phylonn_loglik(run->ctx, &(const phylonn_tree *){tree}, 1, &options, &rows) == PHYLONN_OK;
    if (suits) {
        suits = strcmp(phylonn_table_text(rows, 0, phylonn_table_find(rows, "status")), "ok") == 0;
        const double loglik = phylonn_table_real(rows, 0, phylonn_table_find(rows, "loglik"));
        REQUIRE(run, suits ? isfinite(loglik) : isnan(loglik));
    }
    phylonn_table_free(rows);
    phylonn_tree_free(tree);
    return suits;
}

void fuzz_traits(fuzz_run *run)
{
    phylonn_table *table;
    fuzz_write(run, run->bytes, run->size);
    if (fuzz_read_or_refused(run, phylonn_table_read_traits(run->ctx, FUZZ_FILE, &table)))
        run->is_accepted = use_for_states(run, table, NULL);
    phylonn_table_free(table);
}

void fuzz_subclades(fuzz_run *run)
{
    phylonn_table *table;
    fuzz_write(run, run->bytes, run->size);
    if (fuzz_read_or_refused(run, phylonn_table_read(run->ctx, FUZZ_FILE, &table)))
        run->is_accepted = use_for_states(run, NULL, table);
    phylonn_table_free(table);
}

void fuzz_tables(fuzz_run *run)
{
    phylonn_table *table;
    fuzz_write(run, run->bytes, run->size);
    if (!fuzz_read_or_refused(run, phylonn_table_read(run->ctx, FUZZ_FILE, &table))) return;
    run->is_accepted = true;
    use_as_species(run, table);
    use_as_truth(run, table);
    use_as_results(run, table);
    phylonn_format format = (phylonn_format)(PHYLONN_CSV + run->size % 3);
    REQUIRE(run, phylonn_output_write_table(run->ctx, run->output, table, format) == PHYLONN_OK);
    phylonn_table_free(table);
}
