# From trees to estimates, likelihoods and statistics.

warn_of_refusals <- function(rows) {
  refused <- which(rows$status %in% c("failed", "out_of_range", "unusable"))
  if (length(refused) > 0) {
    text <- "%d of %d rows have no numbers: %s"
    name <- tree_names(rows)[refused[1]]
    cause <- paste0(if (!is.na(name)) paste0(name, ": "), rows$note[refused[1]])
    message <- sprintf(text, length(refused), nrow(rows), cause)
    warning(warningCondition(message, class = "phylonn_refused"))
  }
  rows
}

estimate_arguments <- function(trees, model = NULL, species = NULL, sampling = NULL, network = NULL,
                               fix = NULL, ranges = NULL, log = NULL, initial = NULL,
                               intervals = TRUE, ..., species_range = NULL) {
  options <- list(
    model = commas(model), fix = points_text(fix), ranges = ranges_text(ranges, log),
    initial = points_text(initial), no_intervals = !intervals, ...
  )
  options <- c(options, range_options(species_range, species))
  if (!is.null(network)) network <- weights_of(network)
  c(clade_arguments(trees, options, species, sampling), list(network = network))
}

estimate <- function(trees, model = NULL, species = NULL, sampling = NULL, method = "auto",
                     level = 0.95, prior = NULL, network = NULL, fix = NULL, ranges = NULL,
                     log = NULL, samples = NULL, initial = NULL, intervals = TRUE, ...,
                     pool = FALSE, species_range = NULL, threads = NULL) {
  arguments <- estimate_arguments(
    trees, model, species, sampling, network, fix, ranges, log, initial, intervals,
    method = method, level = level, prior = prior, samples = samples, ..., pool = pool,
    species_range = species_range
  )
  result <- run("estimate", arguments, threads)
  structure(
    warn_of_refusals(list2DF(result$rows)),
    class = c("phylonn_estimate", "data.frame"), level = level,
    samples = if (length(result$samples) > 0) list2DF(result$samples)
  )
}

samples <- function(object) {
  draws <- attr(object, "samples")
  if (is.null(draws)) {
    call <- if (inherits(object, "phylo")) "infer(alignment" else "estimate(tree"
    fail(sprintf("there are no draws: ask for them, as in %s, samples = 1000)", call))
  }
  draws
}

evaluate <- function(trees, truth = attr(trees, "truth"), ..., figures = NULL, threads = NULL) {
  if (is.null(truth)) fail("give the true parameters of the trees as `truth`")
  own <- list(truth = table_columns(truth), figures = optional_file_name(figures))
  list2DF(run("evaluate", c(estimate_arguments(trees, ...), own), threads))
}

loglik <- function(trees, model, at, species = NULL, sampling = NULL, condition = "survival",
                   start = "crown", density = "times", dependence = NULL, budget = 600,
                   tolerance = 0.001, threads = NULL, ...) {
  options <- list(
    model = model, at = points_text(at), condition = condition, start = start, density = density,
    dependence = dependence, budget = budget, tolerance = tolerance, ...
  )
  arguments <- clade_arguments(trees, options, species, sampling)
  warn_of_refusals(list2DF(run("loglik", arguments, threads)))
}

check <- function(trees, tolerance = 0.001, threads = NULL, ...) {
  arguments <- c(tree_source(trees), split_selection(list(tolerance = tolerance, ...)))
  list2DF(run("check", arguments, threads))
}

stats <- function(trees, only = NULL, skip = NULL, tolerance = 0.001, threads = NULL, ...) {
  options <- list(only = commas(only), skip = commas(skip), tolerance = tolerance, ...)
  warn_of_refusals(list2DF(run("stats", c(tree_source(trees), split_selection(options)), threads)))
}

read_trees <- function(file, ...) {
  if (!is.character(file)) fail("give file names, or the text of trees")
  as_multi_phylo(run("read_trees", c(tree_source(file), list(select = selection(...)))))
}

devices <- function() {
  list2DF(run("devices", list()))
}
