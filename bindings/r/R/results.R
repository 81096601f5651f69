# The results of analyses as data frames: how they are made, subsetted and bound together.

# The columns that the methods of each class need. A result that lacks one is a plain data frame to
# print(), summary() and plot().
needed_columns <- lapply(
  list(
    phylonn_estimate = c("method", "parameter", "estimate", "lower", "upper", "aic"),
    phylonn_compare = c("probability", "adequacy_timing", "adequacy_shape", "loglik", "aic"),
    phylonn_bootstrap = c(
      "method", "parameter", "estimate", "sd", "bias", "lower", "upper", "replicates", "refused"
    ),
    phylonn_lrtest = c(
      "loglik_bd", "loglik_ddd", "statistic", "p_value", "critical", "power", "replicates",
      "refused"
    )
  ),
  c, "file", "tree", "tips", "species", "crown_age", "model", "status", "note"
)

# The results of shifts() and traits() are each one of several tables, which these columns tell
# apart. Their column `tips` is about a branch, and `tree_tips` is about the tree.
lineage_columns <- lapply(
  list(
    phylonn_shifts = list(
      shifts = c("differ", "branch", "tips", "age", "ratio", "jump_ratio", "support"),
      tips = c("tip", "parameter", "estimate", "lower", "upper"),
      branches = c(
        "branch", "tips", "age", "length", "lambda", "mu", "net", "support", "ratio", "jump_ratio",
        "node", "parent"
      ),
      models = c(
        "model", "probability", "parameter", "estimate", "lower", "upper", "adequacy_timing",
        "adequacy_shape"
      )
    ),
    phylonn_traits = list(
      states = c(
        "trait", "dependent", "changes", "state", "parameter", "estimate", "lower", "upper",
        "method", "loglik"
      ),
      nodes = c("trait", "branch", "state", "probability", "tips", "age", "node", "parent")
    )
  ),
  lapply, c, "file", "tree", "tree_tips", "species", "crown_age", "status", "note"
)

# `analysis` is the function's name, and `...` holds the attributes of the result.
as_result <- function(columns, analysis, ...) {
  classes <- c(paste0("phylonn_", analysis), "data.frame")
  structure(warn_of_refusals(list2DF(columns)), class = classes, ...)
}

result_class <- function(x) {
  intersect(class(x), c(names(needed_columns), names(lineage_columns)))[1]
}

# Returns which table a result is, as the option `rows` names it, or NA if it has lost columns. An
# analysis that has only one table names it by the result's class.
table_kind <- function(x) {
  kinds <- lineage_columns[[result_class(x)]]
  if (is.null(kinds)) kinds <- needed_columns[result_class(x)]
  names(kinds)[vapply(kinds, function(columns) all(columns %in% names(x)), TRUE)][1]
}

is_whole <- function(x) {
  nrow(x) > 0 && !is.na(table_kind(x)) && !anyNA(x$status)
}

require_whole <- function(x) {
  if (is_whole(x)) return(invisible())
  fail(
    "This result has no rows, or it has lost some of its columns. ",
    "Use the result with all its columns, and select only rows."
  )
}

# Returns a column of text, which is all NA if the result does not have it.
text_column <- function(x, name) {
  if (is.null(x[[name]])) rep(NA_character_, nrow(x)) else as.character(x[[name]])
}

# Returns a result as a plain data frame, with text in place of any factor that the user has made.
plain_rows <- function(x) {
  rows <- as.data.frame(x)
  is_factor <- vapply(rows, is.factor, TRUE)
  rows[is_factor] <- lapply(rows[is_factor], as.character)
  rows
}

# Returns a number for each row of a list of columns. Rows with the same values get the same number.
row_keys <- function(columns) {
  key <- 0
  for (values in columns) {
    key <- key * as.double(length(values)) + match(values, values)
    key <- match(key, key)
  }
  key
}

columns_of <- function(x, names) {
  .subset(x, names[names %in% names(x)])
}

# Returns the name of the column that holds the number of tips in the whole tree.
size_column <- function(x) {
  if ("tree_tips" %in% names(x)) "tree_tips" else "tips"
}

tree_sizes <- function(x) {
  x[[size_column(x)]]
}

tree_columns <- function(x) {
  columns_of(x, c("tree", "file", "name", size_column(x), "species", "crown_age"))
}

# These columns tell the rows of one tree apart.
row_columns <- c("model", "method", "parameter", "branch", "age", "tip", "node", "trait", "state")

# Returns the number of each row's tree, from 1. Results that were bound together each have a tree
# 1, and the same tree may come twice.
tree_numbers <- function(x) {
  tree <- row_keys(c(list(integer(nrow(x))), tree_columns(x)))
  row <- row_keys(c(list(tree), columns_of(x, row_columns)))
  # The rows of tips can repeat within one tree, since tips may share a name or lack one.
  if (anyDuplicated(row) && !"tip" %in% names(x)) {
    sorted <- order(row)
    repeats <- replace(row, sorted, seq_along(row) - match(row[sorted], row[sorted]))
    tree <- row_keys(list(tree, repeats))
  }
  match(tree, unique(tree))
}

# Returns a name for each row's tree. A pooled sample has no position in its file.
tree_labels <- function(x) {
  numbers <- tree_numbers(x)
  first <- x[!duplicated(numbers), ]
  place <- ifelse(is.na(first$tree), "pooled", first$tree)
  labels <- ifelse(is.na(first$file), place, paste(basename(first$file), place))
  given <- text_column(first, "name")
  make.unique(as.character(ifelse(is.na(given), labels, given)), " #")[numbers]
}

# Returns the rows of `table` whose value in each column is among the `wanted` ones for that column.
# Each column is searched only in the rows that remain, so that selecting one tree of many is quick.
rows_among <- function(table, wanted) {
  rows <- seq_len(nrow(table))
  for (name in names(wanted)) {
    values <- .subset2(table, name)
    if (length(rows) < length(values)) values <- values[rows]
    own <- unique(as.vector(wanted[[name]]))
    rows <- rows[which(if (length(own) == 1 && !is.na(own)) values == own else values %in% own)]
  }
  rows
}

# Returns the column `verdict` for some rows of a result. The library puts a tree's verdict in its
# first row, so here it goes to the first of the tree's rows that is kept.
kept_verdicts <- function(x, kept) {
  verdicts <- x$verdict
  near <- rows_among(x, lapply(tree_columns(x), `[`, kept))
  if (identical(near, kept) || all(is.na(verdicts[near]))) return(verdicts[kept])
  numbers <- tree_numbers(x[near, , drop = FALSE])
  # A row's holder is the last row of its tree, up to itself, that has a verdict.
  sorted <- order(numbers)
  starts <- !duplicated(numbers[sorted])
  near <- near[sorted]
  holders <- near[cummax(seq_along(near) * (starts | !is.na(verdicts[near])))][match(kept, near)]
  verdicts[replace(holders, duplicated(holders), NA)]
}

# Returns the draws or the replicates that belong to the rows of `part`.
matching_rows <- function(table, part, keys) {
  keys <- keys[keys %in% names(table) & keys %in% names(part)]
  if (length(keys) == 0) return(table)
  wanted <- lapply(columns_of(part, keys), as.vector)
  near <- rows_among(table, wanted)
  key <- row_keys(Map(function(all, own) c(all[near], own), columns_of(table, keys), wanted))
  table[near[key[seq_along(near)] %in% key[length(near) + seq_len(nrow(part))]], ]
}

subset_result <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  if ("verdict" %in% names(part)) {
    rows <- numbered <- `class<-`(x, "data.frame")
    numbered$verdict <- seq_len(nrow(rows))
    part$verdict <- kept_verdicts(rows, numbered[...]$verdict)
  }
  # The row of an lrtest names the model ddd, but its replicates are of both models.
  keys <- c("tree", "file", if (!inherits(x, "phylonn_lrtest")) c("model", "parameter"))
  structure(
    part,
    level = attr(x, "level"), alpha = attr(x, "alpha"), figures = attr(x, "figures"),
    tables = attr(x, "tables"), samples = matching_rows(attr(x, "samples"), part, keys),
    replicates = matching_rows(attr(x, "replicates"), part, keys)
  )
}

# Draws, figures and other tables are dropped, as their `tree` would no longer say whose they are.
bind_results <- function(...) {
  bound <- rbind.data.frame(...)
  values_of <- function(name) unique(unlist(lapply(list(...), attr, name, exact = TRUE)))
  level <- values_of("level")
  alpha <- values_of("alpha")
  if (length(level) > 1 && inherits(bound, c("phylonn_estimate", names(lineage_columns)))) {
    fail("These results have intervals of different levels. Give each call the same `level`.")
  }
  structure(
    bound,
    level = if (length(level) == 1) level, alpha = if (length(alpha) == 1) alpha,
    samples = NULL, replicates = NULL, figures = NULL, tables = NULL
  )
}
