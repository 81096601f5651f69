# Simulating trees at a fit, and fitting them again.

simulator_arguments <- function(simulator) {
  if (is.null(simulator)) return(NULL)
  if (!inherits(simulator, "phylonn_model")) fail("a simulator comes from define_model()")
  model_arguments(simulator, list())[c("model", "simulator")]
}

do_bootstrap <- function(..., seed, simulator, figures, threads) {
  options <- list(seed = seed_or_drawn(seed), ...)
  resamples <- is_option_of(options, "bootstrap")
  own <- list(
    resampling = as_fields(options[resamples], "bootstrap"), figures = optional_file_name(figures)
  )
  estimator <- do.call(estimate_arguments, options[!resamples], quote = TRUE)
  arguments <- c(estimator, simulator_arguments(simulator), own)
  result <- run("bootstrap", arguments, threads)
  structure(
    warn_of_refusals(list2DF(result$rows)),
    class = c("phylonn_bootstrap", "data.frame"),
    replicates = list2DF(result$replicates), figures = list2DF(result$figures)
  )
}

bootstrap_part <- function(object, name) {
  part <- attr(object, name, exact = TRUE)
  if (is.null(part)) fail("this needs what one call of bootstrap() gave")
  part
}

replicates <- function(object) {
  bootstrap_part(object, "replicates")
}

figures <- function(object) {
  bootstrap_part(object, "figures")
}

`[.phylonn_bootstrap` <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  estimates <- attr(x, "replicates")
  keys <- intersect(c("file", "tree", "model", "parameter"), names(part))
  key <- function(rows) do.call(paste, as.list(rows)[keys])
  if (any(keys %in% names(estimates))) estimates <- estimates[key(estimates) %in% key(part), ]
  structure(part, replicates = estimates, figures = attr(x, "figures"))
}

# Replicates and figures are dropped, as their `tree` would no longer say whose they are.
rbind.phylonn_bootstrap <- function(...) {
  structure(rbind.data.frame(...), class = "data.frame", replicates = NULL, figures = NULL)
}

do_lrtest <- function(..., trees, species, seed, threads) {
  arguments <- clade_arguments(trees, list(seed = seed_or_drawn(seed), ...), "lrtest", species)
  warn_of_refusals(list2DF(run("lrtest", arguments, threads)))
}
