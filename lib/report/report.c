/* One page for all of a reader's trees. */
#include "report/page.h"

#include <stdio.h>

enum { MOST_SECTIONS = 500 }; /* at about 70 kB each; further trees get a row of the overview */

typedef struct receiver {
    phylonn_table_sink sink;
    void *user;
} receiver;

typedef struct report {
    comparison_plan plan;
    receiver rows, figures;
    int64_t count;
    bool findings[FINDING_COUNT]; /* those that some subject had */
    methods_used used;
    overview all;
    html first_name, first_section; /* a page of one subject has no overview, and no folds */
    html sections, page;
} report;

static phylonn_status ignore(UNUSED void *user, UNUSED const phylonn_table *rows)
{
    return PHYLONN_OK;
}

static phylonn_status add_section(phylonn_context *ctx, report *r, const assessment *whole)
{
    char prefix[NAME_SIZE] = "";
    (void)snprintf(prefix, sizeof prefix, "%lld-", (long long)r->count);
    html *h = r->count == 1 ? &r->first_section : &r->sections;
    if (r->count > 1) PUT(h, "<details id=\"tree-%lld\"><summary>", (long long)r->count);
    put_subject_name(r->count == 1 ? &r->first_name : h, whole->of);
    if (r->count > 1) PUT(h, "</summary>\n");
    drawing d = {.ctx = ctx};
    phylonn_status status = put_section(h, &d, whole, prefix);
    if (r->count > 1) PUT(h, "</details>\n");
    return drawing_send(&d, status, r->figures.sink, r->figures.user);
}

static phylonn_status add_subject(phylonn_context *ctx, void *user, const assessment *whole)
{
    report *r = user;
    bool has_section = ++r->count <= MOST_SECTIONS;
    r->findings[whole->of->finding] = true;
    methods_add(&r->used, whole);
    RETURN_IF_FAILED(overview_add(&r->all, whole, has_section ? r->count : 0));
    if (has_section) RETURN_IF_FAILED(add_section(ctx, r, whole));
    return emit_comparison(ctx, whole, r->rows.sink, r->rows.user);
}

static void put_part(html *h, const html *part)
{
    text_append(h->ctx, &h->text, part->text.data, part->text.length);
    h->text.failed |= part->text.failed;
}

static void put_title(report *r)
{
    if (r->count == 1)
        put_part(&r->page, &r->first_name);
    else
        PUT(&r->page, "%lld trees", (long long)r->count);
    PUT(&r->page, ": speciation and extinction");
}

static void put_findings(html *h, const bool *findings)
{
    static const char *const sentences[FINDING_COUNT] = {
        [FOUND_SAMPLE] = "Trees with the same tips were pooled, because they look like a sample of "
                         "one clade's trees. For a section on each tree, turn pooling off.",
        [FOUND_OTHER_TIPS] =
            "Some trees were not pooled, because their file holds trees with different tips.",
        [FOUND_OTHER_SHAPES] =
            "Some trees with the same tip names were not pooled, because their crown ages or their "
            "subclades are too unlike to be one clade's. More likeness is needed if those names "
            "look like placeholders. If the trees are a posterior sample, turn pooling on."};
    for (int i = 0; i < FINDING_COUNT; i++)
        if (findings[i] && sentences[i]) PUT(h, "<p class=\"small\">%s</p>\n", sentences[i]);
}

static phylonn_status compose(phylonn_context *ctx, report *r, const tree_selection *selection)
{
    html *h = &r->page;
    PUT(h, "%s", page_start);
    put_title(r);
    PUT(h, "%s<h1>", page_head);
    put_title(r);
    PUT(h, "</h1>\n");
    put_findings(h, r->findings);
    if (r->count == 1) {
        put_part(h, &r->first_section);
    } else {
        drawing d = {.ctx = ctx};
        phylonn_status status = put_overview(h, &d, &r->all, &r->plan.estimates);
        RETURN_IF_FAILED(drawing_send(&d, status, r->figures.sink, r->figures.user));
    }
    if (r->used.subjects) put_methods(h, &r->plan, selection, &r->used);
    if (r->count > 1) {
        PUT(h, "<h2>%s</h2>\n<details id=\"tree-1\"><summary>",
            r->count > MOST_SECTIONS ? "The first 500 trees" : "Each tree");
        put_part(h, &r->first_name);
        PUT(h, "</summary>\n");
        put_part(h, &r->first_section);
        PUT(h, "</details>\n");
        put_part(h, &r->sections);
    }
    PUT(h, "%s", page_end);
    return text_status(ctx, &h->text);
}

phylonn_status phylonn_report(phylonn_context *ctx, phylonn_reader *reader,
                              const phylonn_compare_options *options, phylonn_output *page,
                              phylonn_table_sink rows, void *rows_user, phylonn_table_sink figures,
                              void *figures_user)
{
    if (!ctx || !reader || !page) return ctx_null_argument(ctx, __func__);
    const html blank = {.ctx = ctx};
    report r = {.plan.wants_posteriors = true,
                .rows = {rows ? rows : ignore, rows_user},
                .figures = {figures ? figures : ignore, figures_user},
                .all.rows = blank,
                .first_name = blank,
                .first_section = blank,
                .sections = blank,
                .page = blank};
    phylonn_status status = plan_comparison(ctx, options, &r.plan);
    if (status == PHYLONN_OK)
        status = keyed_table_bind(ctx, &r.plan.estimates.species.keyed, reader);
    if (status == PHYLONN_OK)
        status = assess_subjects(ctx, reader, &r.plan, (pooling_rule)r.plan.options.pool,
                                 add_subject, &r);
    if (status == PHYLONN_OK && r.count == 0)
        status = emit_comparison(ctx, NULL, r.rows.sink, rows_user);
    if (status == PHYLONN_OK) status = compose(ctx, &r, reader_selection(reader));
    if (status == PHYLONN_OK)
        status = phylonn_output_write(ctx, page, r.page.text.data, (size_t)r.page.text.length);
    estimate_plan_release(&r.plan.estimates);
    overview_release(&r.all);
    html *parts[] = {&r.first_name, &r.first_section, &r.sections, &r.page};
    for (int64_t i = 0; i < COUNT_OF(parts); i++) text_release(&parts[i]->text);
    return status;
}
