# From trees to estimates, likelihoods and statistics.

warn_of_refusals <- function(rows) {
  refused <- which(rows$status %in% refusals)
  if (length(refused) > 0) {
    text <- "There are no results in %d of the %d rows. The note of the first one says:\n%s"
    name <- text_column(rows, "name")[refused[1]]
    cause <- paste0(if (!is.na(name)) paste0(name, ": "), rows$note[refused[1]])
    message <- sprintf(text, length(refused), nrow(rows), cause)
    warning(warningCondition(message, class = "phylonn_refused"))
  }
  rows
}

estimate_arguments <- function(..., trees, network, ranges, log, species, species_range = NULL) {
  options <- c(list(ranges = ranges_text(ranges, log), ...), range_options(species_range, species))
  if (!is.null(network)) network <- weights_of(network)
  c(clade_arguments(trees, options, "estimate", species), list(network = network))
}

do_estimate <- function(..., level, threads) {
  result <- run("estimate", estimate_arguments(..., level = level), threads)
  draws <- if (length(result$samples) > 0) list2DF(result$samples)
  as_result(result$rows, "estimate", level = level, samples = draws)
}

samples <- function(object) {
  draws <- attr(object, "samples")
  if (is.null(draws)) {
    call <- if (inherits(object, "phylo")) "infer(alignment" else "estimate(tree"
    fail("This object has no draws. Ask for them, as in ", call, ", samples = 1000).")
  }
  draws
}

do_evaluate <- function(..., truth, figures, threads) {
  if (is.null(truth)) {
    fail("Give the true parameters of the trees as `truth`, in a table with a row for each tree.")
  }
  own <- list(truth = table_columns(truth), figures = optional_file_name(figures))
  list2DF(run("evaluate", c(estimate_arguments(...), own), threads))
}

do_loglik <- function(..., trees, species, threads) {
  arguments <- lineage_arguments(trees, list(...), "loglik", species)
  warn_of_refusals(list2DF(run("loglik", arguments, threads)))
}

do_check <- function(..., trees, threads) {
  list2DF(run("check", c(tree_source(trees), split_selection(list(...), "check")), threads))
}

do_stats <- function(..., trees, threads) {
  arguments <- c(tree_source(trees), split_selection(list(...), "stats"))
  warn_of_refusals(list2DF(run("stats", arguments, threads)))
}

do_read_trees <- function(..., file) {
  if (!is.character(file)) fail("`file` must hold the names of files, or the text of trees.")
  select <- as_fields(list(...), "select")
  as_multi_phylo(run("read_trees", c(tree_source(file), list(select = select))))
}

devices <- function() {
  list2DF(run("devices", list()))
}
