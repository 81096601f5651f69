#include "analysis/driver.h"

#include "analysis/group_reader.h"
#include "core/options.h"
#include "run/sharing.h"

/* A batch ends early at this much text, so that huge trees are held a few at a time. */
enum { BATCH_TEXT_BYTES = 1 << 17 };

typedef struct driver {
    const tree_analysis *analysis;
    phylonn_reader *reader;
    /* Groups that may have several members are read on the calling thread, with these fields. */
    group_reader groups;
    tree_group *group;
    int64_t next_member, read_before_group;
    bool has_emitted;
} driver;

/* A tree that is a group by itself, and the memory that it is parsed into. */
typedef struct single_tree {
    phylonn_tree parsed;
    tree_group group;
} single_tree;

/* A job is either a batch of single trees, as yet unparsed, or one member of `group`. */
typedef struct job {
    reader_item items[BATCH_SIZE];
    int64_t item_count, first_ordinal;
    text_buffer texts;
    single_tree single; /* Its tree, if that must last until `gather`. */
    tree_group *group;
    chronogram member_ages;
    tree_group_member members[BATCH_SIZE];
    lazy_block result;
    member_output out;
    int64_t progress;
} job;

typedef struct thread_scratch {
    single_tree batch[BATCH_SIZE];
    lazy_block for_analysis;
} thread_scratch;

static bool has_only_single_trees(const group_rules *rules)
{
    return rules->pooling == POOL_NEVER && !rules->species_most;
}

static int64_t batch_size(const tree_analysis *analysis)
{
    return analysis->is_slow || analysis->gather ? 1 : BATCH_SIZE;
}

static void empty_job(job *task)
{
    while (task->item_count > 0) reader_item_release(&task->items[--task->item_count]);
    text_truncate(&task->texts, 0);
    group_leave(&task->group);
}

static phylonn_status take_batch(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    driver *run = shared;
    job *task = slot;
    empty_job(task);
    task->first_ordinal = run->reader->taken;
    while (task->item_count < batch_size(run->analysis) && task->texts.length < BATCH_TEXT_BYTES) {
        bool ended;
        RETURN_IF_FAILED(
            reader_take(ctx, run->reader, &task->texts, &task->items[task->item_count], &ended));
        if (ended) break;
        task->item_count++;
    }
    task->progress = reader_done(run->reader);
    *made = task->item_count > 0;
    return PHYLONN_OK;
}

static phylonn_status take_member(phylonn_context *ctx, void *shared, void *slot, bool *made)
{
    driver *run = shared;
    job *task = slot;
    empty_job(task);
    if (!run->group || run->next_member == run->group->member_count) {
        group_leave(&run->group);
        run->next_member = 0;
        run->read_before_group = reader_done(run->reader);
        RETURN_IF_FAILED(group_reader_next(ctx, &run->groups, &run->group));
    }
    *made = run->group != NULL;
    if (!*made) return PHYLONN_OK;
    task->group = run->group;
    task->group->users++;
    task->members[0] = (tree_group_member){.group = task->group, .index = run->next_member++};
    const int64_t group_size = reader_done(run->reader) - run->read_before_group;
    task->progress =
        run->read_before_group + group_size * run->next_member / task->group->member_count;
    return PHYLONN_OK;
}

static phylonn_status parse_single_tree(phylonn_context *ctx, const group_rules *rules, job *task,
                                        int64_t place, single_tree *single)
{
    const reader_item *item = &task->items[place];
    tree_group *group = &single->group;
    group->rules = rules;
    group->file = item->file;
    group->name = reader_item_name(item, &task->texts);
    group->position = item->position;
    group->ordinal = task->first_ordinal + place;
    group->tree_count = group->member_count = 1;
    const phylonn_tree *tree;
    const phylonn_status status = reader_item_tree(ctx, item, &task->texts, &single->parsed, &tree);
    if (status != PHYLONN_OK && !is_input_fault(status)) return status;
    RETURN_IF_FAILED(group_present(ctx, tree, ctx->message, group));
    task->members[place] = (tree_group_member){group, 0, place, group->clade};
    return PHYLONN_OK;
}

static phylonn_status open_result(phylonn_context *ctx, const tree_analysis *analysis, job *task)
{
    RETURN_IF_FAILED(
        lazy_block_open(ctx, &task->result, analysis->result_size, analysis->release_result));
    task->out.result = task->result.contents;
    return PHYLONN_OK;
}

static phylonn_status check_tables(phylonn_context *ctx, const member_output *out)
{
    for (int t = 0; t < TABLE_COUNT; t++)
        if (out->tables[t]) RETURN_IF_FAILED(table_status(ctx, out->tables[t]));
    return PHYLONN_OK;
}

static phylonn_status work_on_job(phylonn_context *ctx, void *shared, void *slot, void *space)
{
    const tree_analysis *analysis = ((const driver *)shared)->analysis;
    job *task = slot;
    thread_scratch *scratch = space;
    for (int64_t i = 0; i < task->item_count; i++) {
        single_tree *single = analysis->gather ? &task->single : &scratch->batch[i];
        RETURN_IF_FAILED(parse_single_tree(ctx, &analysis->rules, task, i, single));
    }
    if (task->group) RETURN_IF_FAILED(member_find_clade(ctx, &task->member_ages, task->members));
    for (int t = 0; t < TABLE_COUNT; t++) {
        const table_destination *to = &analysis->tables[t];
        if (to->sink)
            RETURN_IF_FAILED(table_reuse(ctx, to->columns, to->column_count, &task->out.tables[t]));
    }
    RETURN_IF_FAILED(open_result(ctx, analysis, task));
    RETURN_IF_FAILED(lazy_block_open(ctx, &scratch->for_analysis, analysis->scratch_size,
                                     analysis->release_scratch));
    void *own = scratch->for_analysis.contents;
    const int64_t count = task->group ? 1 : task->item_count;
    if (analysis->begin_batch)
        RETURN_IF_FAILED(analysis->begin_batch(ctx, analysis->shared, own, task->members, count));
    for (int64_t i = 0; analysis->work && i < count; i++)
        RETURN_IF_FAILED(analysis->work(ctx, analysis->shared, own, &task->members[i], &task->out));
    return check_tables(ctx, &task->out);
}

static phylonn_status finish_job(phylonn_context *ctx, void *shared, void *slot)
{
    driver *run = shared;
    const tree_analysis *analysis = run->analysis;
    job *task = slot;
    if (!analysis->work) ctx_begin_stage(ctx, analysis->stage, 0);
    if (analysis->gather) {
        RETURN_IF_FAILED(analysis->gather(ctx, analysis->shared, task->members, &task->out));
        RETURN_IF_FAILED(check_tables(ctx, &task->out));
    }
    const bool has_rows = !analysis->gather || is_last_member(task->members);
    for (int t = 0; has_rows && t < TABLE_COUNT; t++) {
        const table_destination *to = &analysis->tables[t];
        if (to->sink) RETURN_IF_FAILED(table_emit(ctx, to->sink, to->user, task->out.tables[t]));
    }
    run->has_emitted |= has_rows;
    return analysis->work ? ctx_report(ctx, task->progress) : ctx_poll(ctx);
}

/* A group travels with its first member. Every job is unpacked into the same place, so the later
 * members find their group there. */
static void serialize_member(serializer *bytes, const tree_analysis *analysis, job *task)
{
    tree_group_member *member = task->members;
    serialize_bytes(bytes, &member->index, sizeof member->index);
    if (bytes->status != PHYLONN_OK) return;
    if (is_unpacking(bytes) && member->index == 0) {
        group_leave(&task->group);
        bytes->status = group_create(bytes->ctx, &analysis->rules, NULL, &task->group);
        if (bytes->status != PHYLONN_OK) return;
        member->group = task->group;
    }
    if (member->index == 0) serialize_group(bytes, task->group ? task->group : &task->single.group);
    serializer_require(bytes, member->group && member->index >= 0 &&
                                  member->index < member->group->member_count);
    if (bytes->status == PHYLONN_OK) bytes->status = open_result(bytes->ctx, analysis, task);
    if (bytes->status == PHYLONN_OK)
        analysis->serialize_result(bytes, analysis->shared, task->out.result);
}

static void serialize_job(serializer *bytes, void *shared, void *slot)
{
    const tree_analysis *analysis = ((const driver *)shared)->analysis;
    job *task = slot;
    serialize_bytes(bytes, &task->progress, sizeof task->progress);
    for (int t = 0; t < TABLE_COUNT; t++) {
        const table_destination *to = &analysis->tables[t];
        if (to->sink) serialize_table(bytes, to->columns, to->column_count, &task->out.tables[t]);
    }
    if (analysis->gather) serialize_member(bytes, analysis, task);
}

static void release_single_tree(single_tree *single)
{
    tree_release(&single->parsed);
    group_release(&single->group);
}

static void release_job(void *slot)
{
    job *task = slot;
    empty_job(task);
    text_release(&task->texts);
    release_single_tree(&task->single);
    chronogram_release(&task->member_ages);
    lazy_block_release(&task->result);
    for (int t = 0; t < TABLE_COUNT; t++) phylonn_table_free(task->out.tables[t]);
}

static void release_scratch(void *space)
{
    thread_scratch *scratch = space;
    for (int i = 0; i < BATCH_SIZE; i++) release_single_tree(&scratch->batch[i]);
    lazy_block_release(&scratch->for_analysis);
}

static phylonn_status run_jobs(phylonn_context *ctx, driver *run)
{
    const tree_analysis *analysis = run->analysis;
    const bool is_batched = has_only_single_trees(&analysis->rules);
    const pipeline stages = {.shared = run,
                             .job_size = sizeof(job),
                             .scratch_size = sizeof(thread_scratch),
                             .produce = is_batched ? take_batch : take_member,
                             .work = work_on_job,
                             .consume = finish_job,
                             .release_job = release_job,
                             .release_scratch = release_scratch};
    ctx_begin_stage(ctx, analysis->stage, run->reader->total);
    if (!analysis->work) return pipeline_run(ctx, &stages, 1);
    int64_t most_jobs = INT64_MAX;
    if (is_batched) most_jobs = (reader_most_items(run->reader) - 1) / batch_size(analysis) + 1;
    if (analysis->most_threads) most_jobs = MIN(most_jobs, analysis->most_threads);
    return sharing_run(ctx, &stages, serialize_job, most_jobs);
}

phylonn_status analyse_trees(phylonn_context *ctx, phylonn_reader *reader,
                             const tree_analysis *analysis)
{
    const group_rules *rules = &analysis->rules;
    if (rules->species && rules->species->keyed.table)
        RETURN_IF_FAILED(keyed_table_bind(ctx, &rules->species->keyed, reader));
    if (rules->pooling != POOL_NEVER && reader->selection.part.count > 1)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a shard would cut a pooled sample; give each job its own files");
    reader_set_tolerance(reader, rules->required.tolerance);
    driver run = {analysis, reader, .groups = {.reader = reader, .rules = rules}};
    phylonn_status status = run_jobs(ctx, &run);
    group_leave(&run.group);
    group_reader_close(&run.groups);
    for (int t = 0; status == PHYLONN_OK && !run.has_emitted && t < TABLE_COUNT; t++) {
        const table_destination *to = &analysis->tables[t];
        if (to->sink)
            status = table_emit_columns(ctx, to->sink, to->user, to->columns, to->column_count);
    }
    return status;
}
