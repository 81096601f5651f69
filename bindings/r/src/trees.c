/* Trees to and from ape's `phylo`, which numbers its tips from 1 and then its inner nodes. */
#include "glue.h"
#include "option_tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

NORET static void malformed(const char *how)
{
    Rf_errorcall(R_NilValue, "This phylo object is malformed: %s.", how);
}

/* An R vector of either kind, read without a call for each element. */
typedef struct numbers {
    const void *values;
    bool are_real;
} numbers;

static numbers numbers_of(SEXP vector)
{
    return Rf_isReal(vector) ? (numbers){REAL(vector), true} : (numbers){INTEGER(vector), false};
}

static inline double number_at(numbers vector, R_xlen_t index)
{
    if (vector.are_real) return ((const double *)vector.values)[index];
    int value = ((const int *)vector.values)[index];
    return value == NA_INTEGER ? NAN : (double)value;
}

static bool holds_numbers(SEXP vector)
{
    return Rf_isReal(vector) || Rf_isInteger(vector);
}

static inline R_xlen_t node_at(numbers edge, R_xlen_t index, R_xlen_t nodes)
{
    double number = number_at(edge, index);
    if (!(number >= 1 && number <= (double)nodes && number == (double)(R_xlen_t)number))
        malformed("`edge` must number the nodes from 1, with none left out");
    return (R_xlen_t)number - 1;
}

/* The library's node i + 1 is the child of edge i, so that sisters keep the order of their edges.
 * Gives each of the phylo's nodes its number there; the root's is 0. */
static int64_t *place_nodes(numbers edge, R_xlen_t edges, R_xlen_t tips, int64_t *parents)
{
    int64_t *places = (int64_t *)S_alloc(edges + 1, sizeof *places);
    char *has_children = S_alloc(edges + 1, 1);
    for (R_xlen_t i = 0; i < edges; i++) {
        R_xlen_t child = node_at(edge, edges + i, edges + 1);
        if (places[child]) malformed("a node has two parents");
        places[child] = i + 1;
    }
    parents[0] = -1;
    for (R_xlen_t i = 0; i < edges; i++) {
        R_xlen_t parent = node_at(edge, i, edges + 1);
        parents[i + 1] = places[parent];
        has_children[parent] = 1;
    }
    for (R_xlen_t node = 0; node <= edges; node++)
        if (has_children[node] != (node >= tips))
            malformed("the nodes without children must be the first, one for each `tip.label`");
    return places;
}

/* Dating carries supports over. ape may hold them as numbers, which are copied out as text. */
static void label_inner_nodes(SEXP given, R_xlen_t count, const int64_t *places,
                              const char **labels)
{
    if (!Rf_isVectorAtomic(given) || Rf_xlength(given) != count) return;
    SEXP texts = PROTECT(Rf_coerceVector(given, STRSXP));
    for (R_xlen_t i = 0; i < count; i++) {
        if (STRING_ELT(texts, i) == NA_STRING) continue;
        const char *text = Rf_translateCharUTF8(STRING_ELT(texts, i));
        labels[places[i]] = memcpy(R_alloc(strlen(text) + 1, 1), text, strlen(text) + 1);
    }
    UNPROTECT(1);
}

static phylonn_status tree_from_phylo(phylonn_context *ctx, SEXP phylo, phylonn_tree **out)
{
    SEXP edge = element(phylo, "edge"), tips = element(phylo, "tip.label");
    SEXP spans = element(phylo, "edge.length"), stem = element(phylo, "root.edge");
    const R_xlen_t edges = Rf_xlength(edge) / 2;
    if (!holds_numbers(edge) || !Rf_isMatrix(edge) || Rf_ncols(edge) != 2 || edges == 0)
        malformed("`edge` must be a matrix of two columns");
    if (!Rf_isString(tips) || Rf_xlength(tips) > edges) malformed("`tip.label` must name each tip");
    if (!Rf_isNull(spans) && (!holds_numbers(spans) || Rf_xlength(spans) != edges))
        malformed("`edge.length` must have a number for each edge");

    int64_t *parents = (int64_t *)R_alloc((size_t)edges + 1, sizeof *parents);
    double *lengths = (double *)R_alloc((size_t)edges + 1, sizeof *lengths);
    const char **labels = (const char **)S_alloc(edges + 1, sizeof *labels);
    const int64_t *places = place_nodes(numbers_of(edge), edges, Rf_xlength(tips), parents);
    lengths[0] =
        holds_numbers(stem) && Rf_xlength(stem) == 1 ? number_at(numbers_of(stem), 0) : NAN;
    const bool has_lengths = !Rf_isNull(spans);
    const numbers given = numbers_of(has_lengths ? spans : edge);
    for (R_xlen_t i = 0; i < edges; i++) lengths[i + 1] = has_lengths ? number_at(given, i) : NAN;
    const SEXP *names = STRING_PTR_RO(tips);
    for (R_xlen_t i = 0, count = Rf_xlength(tips); i < count; i++)
        labels[places[i]] = Rf_translateCharUTF8(names[i]);
    label_inner_nodes(element(phylo, "node.label"), edges + 1 - Rf_xlength(tips),
                      places + Rf_xlength(tips), labels);
    return phylonn_tree_from_parents(ctx, edges + 1, parents, lengths, labels, out);
}

phylonn_status tree_from(phylonn_context *ctx, SEXP given, phylonn_tree **out)
{
    const void *mark = vmaxget();
    phylonn_status status = Rf_isReal(given) && !Rf_inherits(given, "phylo")
                                ? phylonn_tree_from_times(ctx, Rf_xlength(given), REAL(given), out)
                                : tree_from_phylo(ctx, given, out);
    vmaxset(mark);
    return status;
}

static void add_element(SEXP list, R_xlen_t *count, const char *name, SEXP value)
{
    SET_VECTOR_ELT(list, *count, value);
    SEXP text = Rf_mkChar(name);
    SET_STRING_ELT(Rf_getAttrib(list, R_NamesSymbol), (*count)++, text);
}

SEXP tree_to_phylo(const phylonn_tree *tree)
{
    enum { MOST_ELEMENTS = 6 };
    const int nodes = (int)phylonn_tree_nodes(tree), tips = (int)phylonn_tree_tips(tree);
    SEXP phylo = PROTECT(Rf_allocVector(VECSXP, MOST_ELEMENTS));
    Rf_setAttrib(phylo, R_NamesSymbol, PROTECT(Rf_allocVector(STRSXP, MOST_ELEMENTS)));
    SEXP edge = PROTECT(Rf_allocMatrix(INTSXP, nodes - 1, 2));
    SEXP spans = PROTECT(Rf_allocVector(REALSXP, nodes - 1));
    SEXP tip_labels = PROTECT(Rf_allocVector(STRSXP, tips));
    SEXP node_labels = PROTECT(Rf_allocVector(STRSXP, nodes - tips));
    int *ids = INTEGER(PROTECT(Rf_allocVector(INTSXP, nodes))), counts[2] = {0, 0};
    bool has_lengths = false, has_node_labels = false;
    for (int node = 0; node < nodes; node++) {
        bool is_tip = phylonn_tree_parent(tree, node + 1) != node;
        const char *label = phylonn_tree_label(tree, node);
        SET_STRING_ELT(is_tip ? tip_labels : node_labels, counts[is_tip],
                       Rf_mkCharCE(label, CE_UTF8));
        ids[node] = ++counts[is_tip] + (is_tip ? 0 : tips);
        has_node_labels |= !is_tip && *label;
        if (node == 0) continue;
        INTEGER(edge)[node - 1] = ids[phylonn_tree_parent(tree, node)];
        INTEGER(edge)[nodes - 1 + node - 1] = ids[node];
        REAL(spans)[node - 1] = phylonn_tree_length(tree, node);
        has_lengths |= !isnan(REAL(spans)[node - 1]);
    }
    R_xlen_t count = 0;
    add_element(phylo, &count, "edge", edge);
    if (has_lengths) add_element(phylo, &count, "edge.length", spans);
    add_element(phylo, &count, "Nnode", Rf_ScalarInteger(nodes - tips));
    if (has_node_labels) add_element(phylo, &count, "node.label", node_labels);
    add_element(phylo, &count, "tip.label", tip_labels);
    if (!isnan(phylonn_tree_length(tree, 0)))
        add_element(phylo, &count, "root.edge", Rf_ScalarReal(phylonn_tree_length(tree, 0)));
    phylo = PROTECT(Rf_xlengthgets(phylo, count));
    Rf_setAttrib(phylo, R_ClassSymbol, PROTECT(Rf_mkString("phylo")));
    SEXP order = PROTECT(Rf_mkString("cladewise"));
    Rf_setAttrib(phylo, Rf_install("order"), order);
    UNPROTECT(10);
    return phylo;
}

typedef struct conversion {
    phylonn_context *ctx;
    SEXP trees;
    R_xlen_t index;
    phylonn_tree **out;
    phylonn_status status;
} conversion;

static SEXP convert(void *data)
{
    conversion *c = data;
    SEXP names = Rf_getAttrib(c->trees, R_NamesSymbol);
    const char *name = Rf_isNull(names) ? NULL : Rf_translateCharUTF8(STRING_ELT(names, c->index));
    c->status = tree_from(c->ctx, VECTOR_ELT(c->trees, c->index), c->out);
    if (c->status == PHYLONN_OK) c->status = phylonn_tree_set_name(c->ctx, *c->out, name);
    return R_NilValue;
}

static phylonn_status make_tree(phylonn_context *ctx, void *user, int64_t index, phylonn_tree **out)
{
    session *s = user;
    conversion c = {ctx, s->trees, index, out, PHYLONN_OK};
    return run_guarded(s, convert, &c) ? c.status : PHYLONN_ERR_CANCELLED;
}

static void close_reader(session *s)
{
    phylonn_reader_free(s->reader);
    s->reader = NULL;
}

static phylonn_reader *open_source(session *s, SEXP source)
{
    SEXP paths = element(source, "paths"), trees = element(source, "trees");
    const char *text = text_of(element(source, "text"), "the tree");
    s->trees = trees;
    if (text) {
        check_status(s, phylonn_reader_open_text(s->ctx, text, strlen(text), &s->reader));
    } else if (TYPEOF(trees) == VECSXP) {
        check_status(
            s, phylonn_reader_open_callback(s->ctx, make_tree, s, Rf_xlength(trees), &s->reader));
    } else {
        const char **names = (const char **)R_alloc((size_t)Rf_xlength(paths) + 1, sizeof *names);
        for (R_xlen_t i = 0; i < Rf_xlength(paths); i++) names[i] = path_of(paths, i);
        check_status(s, phylonn_reader_open(s->ctx, names, Rf_xlength(paths), &s->reader));
        SEXP given = element(source, "file_names");
        if (Rf_isString(given))
            check_status(s, phylonn_reader_name_files(s->ctx, s->reader, texts_of(given),
                                                      Rf_xlength(given)));
    }
    phylonn_select_options selection;
    select_options(element(source, "select"), &selection);
    check_status(s, phylonn_reader_select(s->ctx, s->reader, &selection));
    return s->reader;
}

phylonn_reader *open_trees(session *s)
{
    return open_source(s, s->arguments);
}

SEXP read_to_end(session *s)
{
    SEXP head = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    SEXP name_head = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    bool has_names = false;
    for (SEXP last = head, last_name = name_head;; last = CDR(last), last_name = CDR(last_name)) {
        phylonn_tree_free(s->tree);
        check_status(s, phylonn_reader_next(s->ctx, s->reader, &s->tree));
        if (!s->tree) break;
        SETCDR(last, Rf_cons(tree_to_phylo(s->tree), R_NilValue));
        const char *name = phylonn_tree_name(s->tree);
        has_names |= name != NULL;
        SETCDR(last_name,
               Rf_cons(Rf_ScalarString(Rf_mkCharCE(name ? name : "", CE_UTF8)), R_NilValue));
    }
    SEXP list = PROTECT(Rf_PairToVectorList(CDR(head)));
    if (has_names) Rf_setAttrib(list, R_NamesSymbol, Rf_coerceVector(CDR(name_head), STRSXP));
    UNPROTECT(3);
    return list;
}

SEXP read_written_trees(session *s)
{
    check_status(s, phylonn_output_commit(s->ctx, s->output));
    if (!s->bytes) return Rf_allocVector(VECSXP, 0);
    close_reader(s);
    check_status(s, phylonn_reader_open_text(s->ctx, s->bytes, s->byte_count, &s->reader));
    return read_to_end(s);
}

void open_references(session *s, const char *name)
{
    open_source(s, element(s->arguments, name));
    for (int64_t room = 0;;) {
        check_status(s, phylonn_reader_next(s->ctx, s->reader, &s->tree));
        if (!s->tree) break;
        if (s->reference_count == room) {
            room = 2 * room + 1;
            void *larger = realloc((void *)s->references, (size_t)room * sizeof(phylonn_tree *));
            if (!larger) Rf_error("out of memory");
            s->references = (phylonn_tree **)larger;
        }
        s->references[s->reference_count++] = s->tree;
        s->tree = NULL;
    }
    close_reader(s);
}

const phylonn_tree *open_reference(session *s, const char *name)
{
    if (Rf_isNull(element(s->arguments, name))) return NULL;
    open_references(s, name);
    if (s->reference_count != 1)
        Rf_errorcall(R_NilValue, "`%s` must be one tree, but it holds %.0f.", name,
                     (double)s->reference_count);
    return s->references[0];
}
