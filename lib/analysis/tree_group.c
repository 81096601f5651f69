#include "analysis/tree_group.h"

#include "diversification/methods/statuses.h"
#include "math/numeric.h"

/* A range of species is represented by at least this many counts, if it has so many. */
enum { RANGE_MEMBERS = 32 };

/* Points `*text`, unless it is NULL, to a copy of itself, which is also left in `*copy`. */
static phylonn_status own_string(phylonn_context *ctx, const char **text, char **copy)
{
    if (!*text) return PHYLONN_OK;
    *text = *copy = mem_string(ctx, *text);
    return *copy ? PHYLONN_OK : PHYLONN_ERR_MEMORY;
}

phylonn_status group_create(phylonn_context *ctx, const group_rules *rules, const char *file,
                            tree_group **out)
{
    *out = mem_copy(ctx, &(tree_group){rules, file, .users = 1}, sizeof **out);
    return *out ? own_string(ctx, &(*out)->file, &(*out)->file_copy) : PHYLONN_ERR_MEMORY;
}

void sampled_tree_release(sampled_tree *sampled)
{
    phylonn_tree_free(sampled->tree);
    mem_free(sampled->fault);
    mem_free(sampled->name);
}

void group_release(tree_group *group)
{
    for (int64_t i = 0; group->trees && i < group->tree_count; i++)
        sampled_tree_release(&group->trees[i]);
    mem_free(group->trees);
    mem_free(group->file_copy);
    mem_free(group->name_copy);
    tree_release(&group->parsed);
    chronogram_release(&group->dated);
    text_release(&group->remarks);
}

void group_leave(tree_group **group)
{
    if (*group && --(*group)->users == 0) {
        group_release(*group);
        mem_free(*group);
    }
    *group = NULL;
}

phylonn_status group_present(phylonn_context *ctx, const phylonn_tree *tree, const char *fault,
                             tree_group *group)
{
    const group_rules *rules = group->rules;
    chronogram *dated = &group->dated;
    text_buffer *remarks = &group->remarks;
    group->tree = tree;
    group->clade = (clade_data){NULL, dated, PHYLONN_MISSING_INTEGER};
    if (!tree)
        RETURN_IF_FAILED(chronogram_refuse(ctx, fault, dated));
    else if (!rules->skips_ages)
        RETURN_IF_FAILED(chronogram_fill(ctx, tree, rules->required, dated));
    if (!rules->species) return PHYLONN_OK;

    text_truncate(remarks, 0);
    text_add(ctx, remarks, text_string(&dated->note));
    if (dated->status == TREE_UNUSABLE) return text_status(ctx, remarks);
    const tree_identity identity = {group->file, group->position, group->name};
    if (species_of_tree(ctx, rules->species, identity, dated->living, &group->clade.species,
                        remarks) == PHYLONN_OK) {
        group->clade.tree = tree;
        if (!rules->skips_hazards) note_hazards(ctx, dated, remarks);
    } else {
        text_truncate(remarks, 0);
        text_add(ctx, remarks, ctx->message);
    }
    return text_status(ctx, remarks);
}

phylonn_status group_count_members(phylonn_context *ctx, tree_group *group)
{
    const group_rules *rules = group->rules;
    group->member_count = group->clade.tree ? group->tree_count : 1;
    group->species_least = group->species_most = 0;
    const int64_t least = MAX(rules->species_least, group->dated.living);
    if (!group->clade.tree || rules->species_most <= least) return PHYLONN_OK;
    group->species_least = least;
    group->species_most = rules->species_most;
    group->clade.species = (least + group->species_most) / 2;
    const int64_t counts = MIN(group->species_most - least + 1, (int64_t)RANGE_MEMBERS);
    group->member_count *= parts_of(counts, group->tree_count);
    text_begin_remark(ctx, &group->remarks);
    text_printf(ctx, &group->remarks,
                "every count from %lld to %lld species is assumed to be equally likely",
                (long long)least, (long long)group->species_most);
    return text_status(ctx, &group->remarks);
}

int64_t species_in_range(const tree_group *group, int64_t index, int64_t count)
{
    /* In a sample, the count must not follow the order of the chain. */
    const double share =
        group->tree_count == 1 ? ((double)index + 0.5) / (double)count : golden_fraction(index);
    const int64_t choices = group->species_most - group->species_least + 1;
    return group->species_least + (int64_t)(share * (double)choices);
}

phylonn_status member_find_clade(phylonn_context *ctx, chronogram *ages, tree_group_member *member)
{
    const tree_group *group = member->group;
    member->clade = group->clade;
    if (!group->clade.tree) return PHYLONN_OK;
    const int64_t place = member->index % group->tree_count;
    if (place) member->clade.species = group->trees[place].species;
    if (group->species_most)
        member->clade.species = species_in_range(group, member->index, group->member_count);
    if (place == 0) return PHYLONN_OK;
    const phylonn_tree *tree = group->trees[place].tree;
    RETURN_IF_FAILED(chronogram_fill(ctx, tree, group->rules->required, ages));
    /* The trees may differ in how many of their tips count as one species. */
    member->clade.species = MAX(member->clade.species, ages->living);
    member->clade.tree = tree;
    member->clade.dated = ages;
    return PHYLONN_OK;
}

sampled_tree *group_shown_tree(const tree_group *group, int64_t number)
{
    return &group->trees[number * group->tree_count / MIN(group->tree_count, SHOWN_TREES)];
}

void serialize_tree(serializer *bytes, phylonn_tree *tree)
{
    SERIALIZE_ARRAY(bytes, tree->nodes, tree->node_count);
    SERIALIZE(bytes, tree->tips);
    SERIALIZE(bytes, tree->clock_rate);
    SERIALIZE(bytes, tree->shapeless);
    text_buffer *texts[] = {&tree->labels, &tree->annotations, &tree->name, &tree->note};
    for (int i = 0; i < COUNT_OF(texts); i++) serialize_text(bytes, texts[i]);
}

/* Gives a group that is being unpacked its own names, and empty trees for those that follow. */
static phylonn_status make_room(phylonn_context *ctx, bool is_usable, tree_group *group)
{
    RETURN_IF_FAILED(own_string(ctx, &group->file, &group->file_copy));
    RETURN_IF_FAILED(own_string(ctx, &group->name, &group->name_copy));
    group->clade.dated = &group->dated;
    if (!is_usable) return PHYLONN_OK;
    group->trees = mem_zeroed(ctx, group->tree_count, sizeof *group->trees);
    if (!group->trees) return PHYLONN_ERR_MEMORY;
    for (int64_t i = 0; i < MIN(group->tree_count, SHOWN_TREES); i++) {
        sampled_tree *shown = group_shown_tree(group, i);
        shown->tree = mem_zeroed(ctx, 1, sizeof *shown->tree);
        if (!shown->tree) return PHYLONN_ERR_MEMORY;
    }
    group->tree = group->clade.tree = group->trees[0].tree;
    return PHYLONN_OK;
}

void serialize_group(serializer *bytes, tree_group *group)
{
    int64_t *numbers[] = {&group->position,     &group->ordinal,       &group->tree_count,
                          &group->member_count, &group->species_least, &group->species_most,
                          &group->dated.tips,   &group->clade.species, &group->start,
                          &group->end,          &group->burnt};
    for (int i = 0; i < COUNT_OF(numbers); i++) SERIALIZE(bytes, *numbers[i]);
    bool is_usable = group->clade.tree != NULL;
    SERIALIZE(bytes, is_usable);
    SERIALIZE(bytes, group->dated.crown_age);
    SERIALIZE(bytes, group->finding);
    SERIALIZE(bytes, group->is_part);
    SERIALIZE(bytes, group->crown_ages);
    serialize_string(bytes, &group->file);
    serialize_string(bytes, &group->name);
    serialize_text(bytes, &group->remarks);
    if (is_unpacking(bytes) && bytes->status == PHYLONN_OK)
        bytes->status = make_room(bytes->ctx, is_usable, group);
    if (!is_usable || bytes->status != PHYLONN_OK) return;
    serialize_tree(bytes, (phylonn_tree *)group->tree);
    for (int64_t i = 1; i < MIN(group->tree_count, SHOWN_TREES); i++)
        serialize_tree(bytes, group_shown_tree(group, i)->tree);
    if (is_unpacking(bytes) && bytes->status == PHYLONN_OK)
        bytes->status =
            chronogram_fill(bytes->ctx, group->tree, group->rules->required, &group->dated);
}

void group_begin_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group)
{
    table_add_text(ctx, rows, group->file);
    table_add_integer(ctx, rows, group->position ? group->position : PHYLONN_MISSING_INTEGER);
}

void clade_begin_row(phylonn_context *ctx, phylonn_table *rows, const tree_group *group,
                     const char *model)
{
    group_begin_row(ctx, rows, group);
    table_add_integer(ctx, rows, group->dated.tips);
    table_add_integer(ctx, rows, group->clade.species);
    table_add_real(ctx, rows, group->dated.crown_age);
    table_add_text(ctx, rows, model);
}
