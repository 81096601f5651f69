# The results of estimate(), compare(), bootstrap() and lrtest() as data frames: how they are made,
# subsetted and bound together.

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

# `analysis` is the function's name, and `...` holds the attributes of the result.
as_result <- function(columns, analysis, ...) {
  classes <- c(paste0("phylonn_", analysis), "data.frame")
  structure(warn_of_refusals(list2DF(columns)), class = classes, ...)
}

result_class <- function(x) {
  intersect(class(x), names(needed_columns))[1]
}

is_whole <- function(x) {
  nrow(x) > 0 && all(needed_columns[[result_class(x)]] %in% names(x)) && !anyNA(x$status)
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

# Returns the number of each row's tree, from 1. Results that were bound together each have a tree
# 1, and the same tree may come twice.
tree_numbers <- function(x) {
  key_of <- function(names) do.call(paste, lapply(names, text_column, x = x))
  key <- key_of(c("file", "tree", "name", "tips", "species", "crown_age"))
  row <- paste(key, key_of(c("model", "method", "parameter", "branch")))
  key <- paste(key, stats::ave(seq_along(row), row, FUN = seq_along))
  match(key, unique(key))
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

# Returns the column `verdict` for some rows of a result. The library puts a tree's verdict in its
# first row, so here it goes to the first of the tree's rows that is kept.
kept_verdicts <- function(x, kept) {
  # Only rows with the same crown age can be of the same tree, and there are often few of them.
  ages <- if (is.null(x[["crown_age"]])) numeric(nrow(x)) else x[["crown_age"]]
  near <- which(ages %in% ages[kept])
  if (length(near) == 0) return(x$verdict[kept])
  holders <- ifelse(is.na(x$verdict[near]), 0L, near)
  holders <- stats::ave(holders, tree_numbers(x[near, , drop = FALSE]), FUN = cummax)
  holders <- holders[match(kept, near)]
  x$verdict[replace(holders, holders == 0 | duplicated(holders), NA)]
}

# Returns the draws or the replicates that belong to the rows of `part`.
matching_rows <- function(table, part, keys) {
  keys <- intersect(keys, intersect(names(table), names(part)))
  if (length(keys) == 0) return(table)
  key <- function(rows) do.call(paste, as.list(rows)[keys])
  table[key(table) %in% key(part), ]
}

subset_result <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  if ("verdict" %in% names(part)) {
    rows <- numbered <- as.data.frame(x)
    numbered$verdict <- seq_len(nrow(rows))
    part$verdict <- kept_verdicts(rows, numbered[...]$verdict)
  }
  # The row of an lrtest names the model ddd, but its replicates are of both models.
  keys <- c("file", "tree", if (!inherits(x, "phylonn_lrtest")) c("model", "parameter"))
  structure(
    part,
    level = attr(x, "level"), alpha = attr(x, "alpha"), figures = attr(x, "figures"),
    samples = matching_rows(attr(x, "samples"), part, keys),
    replicates = matching_rows(attr(x, "replicates"), part, keys)
  )
}

# Draws, replicates and figures are dropped, as their `tree` would no longer say whose they are.
bind_results <- function(...) {
  bound <- rbind.data.frame(...)
  values_of <- function(name) unique(unlist(lapply(list(...), attr, name, exact = TRUE)))
  level <- values_of("level")
  alpha <- values_of("alpha")
  if (length(level) > 1 && inherits(bound, "phylonn_estimate")) {
    fail("These results have intervals of different levels. Give estimate() the same `level`.")
  }
  structure(
    bound,
    level = if (length(level) == 1) level, alpha = if (length(alpha) == 1) alpha,
    samples = NULL, replicates = NULL, figures = NULL
  )
}
