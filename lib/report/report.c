/* One page for all of a reader's trees. */
#include "analysis/compare/compare.h"
#include "report/page.h"

enum { MOST_SECTIONS = 500 }; /* at about 70 kB each; further trees get a row of the overview */

typedef struct report {
    comparison_plan plan;
    lineage_analyses lineages;
    phylonn_table_sink figures_sink;
    void *figures_user;
    int64_t count;
    bool findings[FINDING_COUNT]; /* those that some group had */
    methods_used used;
    overview all;
    html name, section; /* Those of the last group. If it is the only one, they make the page. */
    html folds, page;   /* The folds hold all the sections, for a page of several groups. */
} report;

static phylonn_status ignore(UNUSED void *user, UNUSED const phylonn_table *rows)
{
    return PHYLONN_OK;
}

static void put_part(html *page, const html *part)
{
    text_append(page->ctx, &page->text, part->text.data, part->text.length);
    page->text.failed |= part->text.failed;
}

static phylonn_status add_section(phylonn_context *ctx, report *run, const assessment *whole)
{
    text_truncate(&run->name.text, 0);
    text_truncate(&run->section.text, 0);
    put_group_name(&run->name, whole->group);
    drawing d = {.ctx = ctx};
    const phylonn_status status = put_section(&run->section, &d, whole, &run->lineages, run->count);
    PUT(&run->folds, "<details id=\"tree-%lld\"><summary>", (long long)run->count);
    put_part(&run->folds, &run->name);
    PUT(&run->folds, "</summary>\n");
    put_part(&run->folds, &run->section);
    PUT(&run->folds, "</details>\n");
    return drawing_send(&d, status, run->figures_sink, run->figures_user);
}

static phylonn_status add_group(phylonn_context *ctx, void *user, const assessment *whole)
{
    report *run = user;
    bool has_section = ++run->count <= MOST_SECTIONS;
    run->findings[whole->group->finding] = true;
    RETURN_IF_FAILED(analyse_lineages(ctx, whole, has_section, &run->lineages));
    methods_add(&run->used, whole, &run->lineages);
    RETURN_IF_FAILED(overview_add(&run->all, whole, &run->lineages, has_section ? run->count : 0));
    return has_section ? add_section(ctx, run, whole) : PHYLONN_OK;
}

static void put_title(report *run)
{
    if (run->count == 1)
        put_part(&run->page, &run->name);
    else
        PUT(&run->page, "%lld trees", (long long)run->count);
    PUT(&run->page, ": speciation and extinction");
}

static void put_findings(html *page, const bool *findings)
{
    static const char *const sentences[FINDING_COUNT] = {
        [FOUND_SAMPLE] = "Trees with the same tips were pooled into one result, because they look "
                         "like a sample of one clade's trees. For a section on each tree, turn "
                         "pooling off (<code>--no-pool</code> in the command).",
        [FOUND_OTHER_TIPS] =
            "Some trees were not pooled, because their file holds trees with different tips.",
        [FOUND_OTHER_SHAPES] = "Some trees with the same tip names were not pooled. Their crown "
                               "ages or their clades differ too much "
                               "for a sample of one clade's trees. The test is stricter if those "
                               "names look like placeholders, such as t1 and t2. "
                               "If the trees are a posterior sample, turn pooling on "
                               "(<code>--pool</code> in the command)."};
    for (int i = 0; i < FINDING_COUNT; i++)
        if (findings[i] && sentences[i]) PUT(page, "<p class=\"small\">%s</p>\n", sentences[i]);
}

static phylonn_status compose(phylonn_context *ctx, report *run, const tree_selection *selection)
{
    html *page = &run->page;
    PUT(page, "%s", page_start);
    put_title(run);
    PUT(page, "%s<h1>", page_head);
    put_title(run);
    PUT(page, "</h1>\n");
    put_findings(page, run->findings);
    if (run->plan.options.clade_species)
        PUT(page,
            "<p class=\"small\">The counts of species by clade are used only by the analyses "
            "<code>shifts</code> and <code>traits</code>%s.</p>\n",
            run->used.shifts + run->used.traits ? "" : ", and this page has neither");
    if (run->count == 1) {
        put_part(page, &run->section);
    } else {
        drawing d = {.ctx = ctx};
        phylonn_status status = put_overview(page, &d, &run->all, &run->plan.estimates);
        RETURN_IF_FAILED(drawing_send(&d, status, run->figures_sink, run->figures_user));
    }
    if (run->used.groups) put_methods(page, &run->plan, selection, &run->used);
    if (run->count > 1) {
        PUT(page, "<h2>%s</h2>\n",
            run->count > MOST_SECTIONS ? "The first 500 trees" : "Each tree");
        put_part(page, &run->folds);
    }
    PUT(page, "%s", page_end);
    return text_status(ctx, &page->text);
}

phylonn_status phylonn_report(phylonn_context *ctx, phylonn_reader *reader,
                              const phylonn_compare_options *options, phylonn_output *page,
                              phylonn_table_sink rows, void *rows_user, phylonn_table_sink figures,
                              void *figures_user)
{
    if (!ctx || !reader || !page) return ctx_null_argument(ctx, __func__);
    const html blank = {.ctx = ctx};
    report run = {.plan.wants_posteriors = true,
                  .figures_sink = figures ? figures : ignore,
                  .figures_user = figures_user,
                  .all.rows = blank,
                  .name = blank,
                  .section = blank,
                  .folds = blank,
                  .page = blank};
    phylonn_status status = plan_comparison(ctx, options, &run.plan);
    if (status == PHYLONN_OK) status = lineage_analyses_open(ctx, &run.plan.options, &run.lineages);
    pooling_rule rule = run.plan.options.pool > 0 ? POOL_ALWAYS : POOL_SAMPLES;
    if (run.plan.options.pool < 0) rule = POOL_NEVER;
    const comparison_sinks sinks = {rows, rows_user, add_group, &run};
    if (status == PHYLONN_OK) status = compare_groups(ctx, reader, &run.plan, rule, sinks);
    if (status == PHYLONN_OK) status = compose(ctx, &run, &reader->selection);
    if (status == PHYLONN_OK)
        status = phylonn_output_write(ctx, page, run.page.text.data, (size_t)run.page.text.length);
    estimate_plan_release(&run.plan.estimates);
    lineage_analyses_release(&run.lineages);
    overview_release(&run.all);
    html *parts[] = {&run.name, &run.section, &run.folds, &run.page};
    for (int64_t i = 0; i < COUNT_OF(parts); i++) text_release(&parts[i]->text);
    return status;
}
