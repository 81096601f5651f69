# From an alignment to distances, and to trees with their supports.

inference_arguments <- function(alignment, alphabet, network, ...) {
  c(alignment_source(alignment, alphabet), list(network = sequence_weights_of(network), ...))
}

distances <- function(alignment, model = NULL, alpha = NULL, network = NULL, alphabet = NULL,
                      threads = NULL) {
  options <- list(model = model, alpha = alpha)
  arguments <- inference_arguments(alignment, alphabet, network, options = options)
  result <- run("distances", arguments, threads)
  structure(stats::as.dist(result$square), Labels = result$names, call = NULL)
}

write_distances <- function(alignment, file, model = NULL, alpha = NULL, network = NULL,
                            alphabet = NULL, threads = NULL) {
  options <- list(model = model, alpha = alpha)
  arguments <- inference_arguments(alignment, alphabet, network, options = options)
  run("write_distances", c(arguments, list(path = file_name(file))), threads)
  invisible(file)
}

infer <- function(alignment, method = "auto", samples = NULL, network = NULL, model = NULL,
                  alpha = NULL, alphabet = NULL, seed = 1, threads = NULL) {
  options <- list(method = method, samples = samples, model = model, alpha = alpha, seed = seed)
  arguments <- inference_arguments(alignment, alphabet, network, options = options)
  result <- run("infer", arguments, threads)
  structure(result$tree, samples = if (length(result$samples) > 0) as_multi_phylo(result$samples))
}

log_probability <- function(alignment, trees, network = NULL, alphabet = NULL, threads = NULL) {
  arguments <- inference_arguments(alignment, alphabet, network, trees = tree_source(trees))
  run("log_probability", arguments, threads)
}
