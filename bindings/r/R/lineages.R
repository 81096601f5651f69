# Rates that differ between lineages, and the several tables that each of their results holds.

# `tables` holds the columns of every table. The result is the one that `rows` names, or the first.
lineage_result <- function(tables, analysis, rows, level) {
  columns <- tables[[if (is.null(rows)) 1 else rows]]
  as_result(columns, analysis, level = level, tables = lapply(tables, list2DF))
}

lineage_options <- function(..., ranges, log, species, species_range) {
  c(list(ranges = ranges_text(ranges, log), ...), range_options(species_range, species))
}

do_shifts <- function(..., trees, species, rows, level, tree_out, threads) {
  options <- lineage_options(..., species = species, rows = rows, level = level)
  arguments <- lineage_arguments(trees, options, "shifts", species, "clade_species")
  arguments$path <- optional_file_name(tree_out)
  lineage_result(run("shifts", arguments, threads), "shifts", rows, level)
}

do_traits <- function(..., trees, species, rows, level, threads) {
  options <- lineage_options(..., species = species, rows = rows, level = level)
  arguments <- lineage_arguments(trees, options, "traits", species)
  lineage_result(run("traits", arguments, threads), "traits", rows, level)
}

table_of <- function(object, rows) {
  kinds <- names(lineage_columns[[result_class(object)]])
  if (is.null(kinds)) fail("table_of() takes a result of shifts() or traits().")
  if (!is.character(rows) || length(rows) != 1 || !rows %in% kinds) {
    fail("`rows` must be one of ", listed(dQuote(kinds, FALSE), "or"), ".")
  }
  tables <- attached_table(object, "other tables", "shifts() or traits()", "tables")
  table <- matching_rows(tables[[rows]], object, names(tree_columns(object)))
  structure(table, class = class(object), level = attr(object, "level"), tables = tables)
}

has_table <- function(x, kind) {
  is_whole(x) && (table_kind(x) == kind || !is.null(attr(x, "tables")))
}

# Returns a result if it is this table, and otherwise that table for the result's trees.
whole_table <- function(x, kind) {
  require_whole(x)
  if (table_kind(x) == kind) x else table_of(x, kind)
}
