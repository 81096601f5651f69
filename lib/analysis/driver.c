#include "analysis/driver.h"

#include "analysis/group_reader.h"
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

/* A job is either a batch of single trees, as yet unparsed, or one member of `group`. */
typedef struct job {
    const tree_analysis *analysis; /* It is set once the job has a result. */
    reader_item items[BATCH_SIZE];
    int64_t item_count, first_ordinal;
    text_buffer texts;
    tree_group single; /* Its tree, if that must last until `gather`. */
    tree_group *group;
    chronogram member_ages;
    tree_group_member members[BATCH_SIZE];
    member_output out;
    int64_t progress;
} job;

typedef struct thread_scratch {
    tree_group batch[BATCH_SIZE];
    lazy_block for_analysis;
} thread_scratch;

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
                                        int64_t place, tree_group *group)
{
    const reader_item *item = &task->items[place];
    group->rules = rules;
    group->file = item->file;
    group->name = reader_item_name(item, &task->texts);
    group->position = item->position;
    group->ordinal = task->first_ordinal + place;
    group->tree_count = group->member_count = 1;
    const phylonn_tree *tree;
    const phylonn_status status = reader_item_tree(ctx, item, &task->texts, &group->parsed, &tree);
    if (status != PHYLONN_OK && !is_input_fault(status)) return status;
    RETURN_IF_FAILED(group_present(ctx, tree, ctx->message, group));
    task->members[place] = (tree_group_member){group, 0, place, group->clade};
    return PHYLONN_OK;
}

static phylonn_status open_result(phylonn_context *ctx, const tree_analysis *analysis, job *task)
{
    task->analysis = analysis;
    if (!task->out.result) task->out.result = mem_zeroed(ctx, 1, analysis->result_size);
    return task->out.result ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

/* Fails if the last call of `work` or `gather` ran out of memory, and empties its note. */
static phylonn_status check_output(phylonn_context *ctx, member_output *out)
{
    for (int t = 0; t < TABLE_COUNT; t++)
        if (out->tables[t]) RETURN_IF_FAILED(table_status(ctx, out->tables[t]));
    text_truncate(&out->note, 0);
    return text_status(ctx, &out->note);
}

static phylonn_status work_on_job(phylonn_context *ctx, void *shared, void *slot, void *space)
{
    const tree_analysis *analysis = ((const driver *)shared)->analysis;
    job *task = slot;
    thread_scratch *scratch = space;
    for (int64_t i = 0; i < task->item_count; i++) {
        tree_group *single = analysis->gather ? &task->single : &scratch->batch[i];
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
        RETURN_IF_FAILED(analysis->begin_batch(ctx, analysis->plan, own, task->members, count));
    for (int64_t i = 0; analysis->work && i < count; i++) {
        RETURN_IF_FAILED(analysis->work(ctx, analysis->plan, own, &task->members[i], &task->out));
        RETURN_IF_FAILED(check_output(ctx, &task->out));
    }
    return PHYLONN_OK;
}

static phylonn_status finish_job(phylonn_context *ctx, void *shared, void *slot)
{
    driver *run = shared;
    const tree_analysis *analysis = run->analysis;
    job *task = slot;
    if (!analysis->work) ctx_begin_stage(ctx, analysis->stage, 0);
    if (analysis->gather) {
        RETURN_IF_FAILED(analysis->gather(ctx, analysis->state, task->members, &task->out));
        RETURN_IF_FAILED(check_output(ctx, &task->out));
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
    if (member->index == 0) serialize_group(bytes, task->group ? task->group : &task->single);
    serializer_require(bytes, member->group && member->index >= 0 &&
                                  member->index < member->group->member_count);
    if (bytes->status == PHYLONN_OK) bytes->status = open_result(bytes->ctx, analysis, task);
    if (bytes->status == PHYLONN_OK)
        analysis->serialize_result(bytes, analysis->plan, task->out.result);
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

static void release_job(void *slot)
{
    job *task = slot;
    empty_job(task);
    text_release(&task->texts);
    group_release(&task->single);
    chronogram_release(&task->member_ages);
    if (task->out.result && task->analysis->release_result)
        task->analysis->release_result(task->analysis->plan, task->out.result);
    mem_free(task->out.result);
    text_release(&task->out.note);
    for (int t = 0; t < TABLE_COUNT; t++) phylonn_table_free(task->out.tables[t]);
}

static void release_scratch(void *space)
{
    thread_scratch *scratch = space;
    for (int i = 0; i < BATCH_SIZE; i++) group_release(&scratch->batch[i]);
    lazy_block_release(&scratch->for_analysis);
}

static phylonn_status run_jobs(phylonn_context *ctx, driver *run)
{
    const tree_analysis *analysis = run->analysis;
    const group_rules *rules = &analysis->rules;
    const bool has_groups =
        analysis->gather && (rules->pooling != POOL_NEVER || rules->species_most);
    const pipeline stages = {.shared = run,
                             .job_size = sizeof(job),
                             .scratch_size = sizeof(thread_scratch),
                             .produce = has_groups ? take_member : take_batch,
                             .work = work_on_job,
                             .consume = finish_job,
                             .release_job = release_job,
                             .release_scratch = release_scratch};
    if (!analysis->work) return pipeline_run(ctx, &stages, 1);
    int64_t most_jobs = run->group ? run->group->member_count : INT64_MAX;
    if (!has_groups) most_jobs = (reader_most_items(run->reader) - 1) / batch_size(analysis) + 1;
    if (analysis->most_threads) most_jobs = MIN(most_jobs, analysis->most_threads);
    return sharing_run(ctx, &stages, serialize_job, most_jobs);
}

/* Runs the analysis of the driver `plan` on all the members of one tree, with the threads of this
 * rank, and collects the rows. Results that cannot be serialized thus stay where they are made. */
static phylonn_status work_on_whole_tree(phylonn_context *ctx, const void *plan,
                                         UNUSED void *scratch, const tree_group_member *member,
                                         member_output *out)
{
    driver run = *(const driver *)plan;
    tree_analysis collecting = *run.analysis;
    table_collector rows = {ctx, out->tables[MAIN_TABLE]};
    collecting.tables[MAIN_TABLE] =
        (table_destination){rows.all->columns, rows.all->column_count, table_collect, &rows};
    run.analysis = &collecting;
    run.groups.ended = true; /* No group follows this one. */
    run.group = (tree_group *)member->group;
    run.group->users = 2; /* One is the thread's scratch, which the group is part of. */
    run.read_before_group = reader_done(run.reader);
    RETURN_IF_FAILED(group_count_members(ctx, run.group));
    return run_jobs(ctx, &run);
}

phylonn_status analyse_trees(phylonn_context *ctx, phylonn_reader *reader,
                             const tree_analysis *analysis)
{
    const group_rules *rules = &analysis->rules;
    if (rules->species && rules->species->keyed.table)
        RETURN_IF_FAILED(keyed_table_bind(ctx, &rules->species->keyed, reader));
    if (rules->pooling != POOL_NEVER && reader->selection.part.count > 1)
        return ctx_fail(ctx, PHYLONN_ERR_ARGUMENT,
                        "a pooled sample of trees cannot be divided into shards; give each job its "
                        "own files instead");
    reader_set_tolerance(reader, rules->required.tolerance);
    ctx_begin_stage(ctx, analysis->stage, reader->total);
    const driver by_member = {analysis, reader, .groups = {.reader = reader, .rules = rules}};
    const tree_analysis by_tree = {.rules = *rules,
                                   .tables = {analysis->tables[MAIN_TABLE]},
                                   .plan = &by_member,
                                   .is_slow = true,
                                   .most_threads = 1,
                                   .work = work_on_whole_tree};
    const bool has_local_results = analysis->result_size && !analysis->serialize_result;
    driver run = by_member;
    if (has_local_results && sharing_applies(ctx)) run.analysis = &by_tree;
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
