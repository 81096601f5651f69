/* Rooting and dating a stream of trees. */
#include "core/memory.h"
#include "core/options.h"
#include "dating/clock.h"
#include "run/pipeline.h"
#include "table/table.h"
#include "tree/diagnosis.h"
#include "tree/formats/reader.h"
#include "tree/rooting.h"

#include <math.h>

/* Variances from the lengths as given favour those that are short by chance. */
enum { ROUNDS = 2 };

static const double most_length = 1e100;

static const phylonn_date_options defaults = {0};

static const table_column columns[] = {{"file", PHYLONN_TEXT},    {"tree", PHYLONN_INTEGER},
                                       {"tips", PHYLONN_INTEGER}, {"rate", PHYLONN_REAL},
                                       {"spread", PHYLONN_REAL},  {"status", PHYLONN_TEXT},
                                       {"note", PHYLONN_TEXT},    {"name", PHYLONN_TEXT}};

typedef struct dating {
    phylonn_date_options options;
    pruning outgroup;
    phylonn_reader *reader;
    phylonn_output *output; /* if NULL, trees go to `kept` */
    phylonn_tree **kept;
    int64_t done;
    phylonn_table_sink sink;
    void *user;
} dating;

typedef struct date_job {
    reader_item item;
    int64_t progress;
    text_buffer text, note;
    phylonn_tree read, dated;
    bool is_dated;
    phylonn_table *row;
} date_job;

void phylonn_date_options_init(phylonn_date_options *options, size_t size)
{
    options_init(options, size, &defaults, sizeof defaults);
}

static phylonn_status configure(phylonn_context *ctx, const phylonn_date_options *given,
                                dating *run)
{
    const phylonn_date_options *options = &run->options;
    RETURN_IF_FAILED(options_import(ctx, &run->options, given, &defaults, sizeof defaults));
    if (options->age == 0)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "give the crown age; an age of 1 gives relative times");
    RETURN_IF_FAILED(options_require_between(ctx, "age", options->age, 1e-100, 1e100));
    RETURN_IF_FAILED(options_require_between(ctx, "offset", options->offset, 0, most_length));
    if (options->outgroup && options->rooted)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "either give an outgroup, or keep the trees' own roots");
    if (options->keep_outgroup && !options->outgroup)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT, "there is no outgroup to keep; name one");
    return name_list_parse(ctx, "outgroup", options->outgroup, &run->outgroup.drop);
}

static phylonn_status place_root(phylonn_context *ctx, const dating *run, const phylonn_tree *tree,
                                 phylonn_tree *out)
{
    if (tree->tips < 2) return ctx_fail(ctx, PHYLONN_ERR_FORMAT, "the tree has only one tip");
    if (run->options.rooted) return root_as_given(ctx, tree, out);
    if (!run->options.outgroup) return root_near_midpoint(ctx, tree, out);
    RETURN_IF_FAILED(root_on_outgroup(ctx, tree, &run->outgroup.drop, out));
    if (run->options.keep_outgroup) return PHYLONN_OK;
    RETURN_IF_FAILED(pruning_apply(ctx, &run->outgroup, out, out));
    out->nodes[0].length = NAN;
    return PHYLONN_OK;
}

static phylonn_status refuse_decimal_commas(phylonn_context *ctx, const phylonn_tree *tree)
{
    text_buffer cause = {0};
    if (!diagnose_decimal_commas(ctx, tree, &cause)) return PHYLONN_OK;
    phylonn_status status = text_status(ctx, &cause);
    if (status == PHYLONN_OK) status = ctx_fail(ctx, PHYLONN_ERR_FORMAT, "%s", cause.data);
    text_release(&cause);
    return status;
}

/* Dating needs substitutions, so lengths that were divided by a `clock_rate` get it back. */
static phylonn_status settle_lengths(phylonn_context *ctx, double clock_rate, phylonn_tree *tree,
                                     text_buffer *note)
{
    long long negative = 0;
    for (int64_t i = 1; i < tree->node_count; i++) {
        double *length = &tree->nodes[i].length;
        if (clock_rate != 0) *length *= clock_rate;
        if (isnan(*length))
            return ctx_fail(ctx, PHYLONN_ERR_FORMAT,
                            "a branch has no length; dating needs the substitutions on each");
        if (*length > most_length)
            return ctx_fail(ctx, PHYLONN_ERR_LIMIT, "a branch is longer than the limit of %g",
                            most_length);
        negative += *length < 0;
        *length = MAX(*length, 0);
    }
    if (negative)
        text_printf(ctx, note, "%lld negative %s taken as zero", negative,
                    plural(negative, "branch", "branches"));
    return PHYLONN_OK;
}

static phylonn_status date_item(phylonn_context *ctx, const dating *run, date_job *job,
                                clock_fit *fit)
{
    const phylonn_date_options *options = &run->options;
    const phylonn_tree *tree;
    RETURN_IF_FAILED(reader_item_tree(ctx, &job->item, &job->text, &job->read, &tree));
    RETURN_IF_FAILED(refuse_decimal_commas(ctx, tree));
    RETURN_IF_FAILED(place_root(ctx, run, tree, &job->dated));
    RETURN_IF_FAILED(tree_set_name(ctx, &job->dated, phylonn_tree_name(tree)));
    RETURN_IF_FAILED(settle_lengths(ctx, tree->clock_rate, &job->dated, &job->note));
    text_add_remark(ctx, &job->dated.note, tree->note.data);
    RETURN_IF_FAILED(text_status(ctx, &job->dated.note));
    text_add_remark(ctx, &job->note, tree->note.data);
    const clock_settings settings = {.offset = options->offset,
                                     .root_slides = options->outgroup ? options->keep_outgroup != 0
                                                                      : !options->rooted,
                                     .rounds = ROUNDS};
    return clock_date(ctx, &settings, options->age, &job->dated, fit);
}

static phylonn_status take_job(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    const dating *run = shared;
    date_job *job = slot;
    reader_item_release(&job->item);
    job->item = (reader_item){0};
    text_truncate(&job->text, 0);
    reader_item item;
    bool ended;
    RETURN_IF_FAILED(reader_take(ctx, run->reader, &job->text, &item, &ended));
    job->item = item;
    job->progress = reader_done(run->reader);
    *made = !ended;
    return PHYLONN_OK;
}

static phylonn_status work_on_job(phylonn_context *ctx, void *shared, void *slot,
                                  UNUSED void *scratch)
{
    const dating *run = shared;
    date_job *job = slot;
    clock_fit fit = {NAN, NAN};
    text_truncate(&job->note, 0);
    const phylonn_status status = date_item(ctx, run, job, &fit);
    job->is_dated = status == PHYLONN_OK;
    if (!job->is_dated && !is_input_fault(status)) return status;
    if (!job->is_dated) text_add_remark(ctx, &job->note, ctx->message);
    RETURN_IF_FAILED(text_status(ctx, &job->note));
    RETURN_IF_FAILED(table_reuse(ctx, columns, COUNT_OF(columns), &job->row));
    table_add_text(ctx, job->row, job->item.file);
    table_add_integer(ctx, job->row,
                      job->item.position ? job->item.position : PHYLONN_MISSING_INTEGER);
    table_add_integer(ctx, job->row, job->is_dated ? job->dated.tips : PHYLONN_MISSING_INTEGER);
    table_add_real(ctx, job->row, fit.height / run->options.age);
    table_add_real(ctx, job->row, fit.spread);
    table_add_text(ctx, job->row, job->is_dated ? "ok" : "failed");
    table_add_text(ctx, job->row, text_string(&job->note));
    table_add_text(ctx, job->row, reader_item_name(&job->item, &job->text));
    return table_status(ctx, job->row);
}

static phylonn_status hand_on_job(phylonn_context *ctx, void *shared, void *slot)
{
    dating *run = shared;
    const date_job *job = slot;
    if (job->is_dated && run->output)
        RETURN_IF_FAILED(reader_remark_on(ctx, run->reader, &job->dated, &job->item));
    if (job->is_dated)
        RETURN_IF_FAILED(run->output
                             ? phylonn_tree_write(ctx, &job->dated, run->output)
                             : tree_clone(ctx, &job->dated, job->item.file, job->item.position,
                                          &run->kept[run->done]));
    run->done++;
    RETURN_IF_FAILED(table_emit(ctx, run->sink, run->user, job->row));
    return ctx_report(ctx, job->progress);
}

static void release_job(void *slot)
{
    date_job *job = slot;
    reader_item_release(&job->item);
    text_release(&job->text);
    text_release(&job->note);
    tree_release(&job->read);
    tree_release(&job->dated);
    phylonn_table_free(job->row);
}

static phylonn_status date_all(phylonn_context *ctx, const phylonn_date_options *options,
                               dating *run)
{
    const pipeline stages = {.shared = run,
                             .job_size = sizeof(date_job),
                             .scratch_size = 1,
                             .produce = take_job,
                             .work = work_on_job,
                             .consume = hand_on_job,
                             .release_job = release_job};
    phylonn_status status = configure(ctx, options, run);
    ctx_begin_stage(ctx, "dating", reader_total(run->reader));
    if (status == PHYLONN_OK)
        status = pipeline_run(ctx, &stages, MAX(reader_most_items(run->reader), 1));
    if (status == PHYLONN_OK && run->done == 0)
        status = table_emit_columns(ctx, run->sink, run->user, columns, COUNT_OF(columns));
    pruning_release(&run->outgroup);
    return status;
}

phylonn_status phylonn_date_stream(phylonn_context *ctx, phylonn_reader *reader,
                                   const phylonn_date_options *options, phylonn_output *trees,
                                   phylonn_table_sink sink, void *user)
{
    if (!ctx || !reader || !trees || !sink) return ctx_null_argument(ctx, __func__);
    return date_all(ctx, options,
                    &(dating){.reader = reader, .output = trees, .sink = sink, .user = user});
}

phylonn_status phylonn_date(phylonn_context *ctx, const phylonn_tree *const *trees, int64_t count,
                            const phylonn_date_options *options, phylonn_tree **dated,
                            phylonn_table **out)
{
    if (out) *out = NULL;
    for (int64_t i = 0; dated && i < count; i++) dated[i] = NULL;
    if (!ctx || !trees || !dated || !out) return ctx_null_argument(ctx, __func__);
    table_collector rows = {.ctx = ctx};
    dating run = {.kept = dated, .sink = table_collect, .user = &rows};
    RETURN_IF_FAILED(phylonn_reader_open_trees(ctx, trees, count, &run.reader));
    phylonn_status status = date_all(ctx, options, &run);
    phylonn_reader_free(run.reader);
    status = table_deliver(ctx, status, rows.all, out);
    for (int64_t i = 0; status != PHYLONN_OK && i < count; i++) {
        phylonn_tree_free(dated[i]);
        dated[i] = NULL;
    }
    return status;
}
