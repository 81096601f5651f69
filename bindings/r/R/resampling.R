# Simulating trees at a fit, and fitting them again.

simulator_arguments <- function(simulator) {
  if (is.null(simulator)) return(NULL)
  if (!inherits(simulator, "phylonn_model")) {
    fail("`simulator` must be a model from define_model().")
  }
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
  level <- if (is.null(options[["level"]])) formals(estimate)$level else options[["level"]]
  as_result(
    result$rows, "bootstrap",
    level = level, replicates = list2DF(result$replicates), figures = list2DF(result$figures)
  )
}

do_lrtest <- function(..., trees, species, alpha, seed, threads) {
  options <- list(alpha = alpha, seed = seed_or_drawn(seed), ...)
  result <- run("lrtest", clade_arguments(trees, options, "lrtest", species), threads)
  as_result(result$rows, "lrtest", alpha = alpha, replicates = list2DF(result$replicates))
}

attached_table <- function(object, name, source, attribute = name) {
  part <- attr(object, attribute, exact = TRUE)
  if (!is.null(part)) return(part)
  fail(
    "This object has no ", name, ". They come with the result of one call of ", source,
    ", and rbind() and merge() drop them."
  )
}

replicates <- function(object) {
  attached_table(object, "replicates", "bootstrap() or lrtest()")
}

figures <- function(object) {
  attached_table(object, "figures", "bootstrap()")
}
