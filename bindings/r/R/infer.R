# From an alignment to distances, and to trees with their supports.

inference_arguments <- function(alignment, alphabet, dots, network, ...) {
  source <- alignment_source(alignment, alphabet, dots)
  c(source, list(network = sequence_weights_of(network), ...))
}

distances <- function(alignment, model = NULL, alpha = NULL, network = NULL, alphabet = NULL,
                      threads = NULL, dots = NULL) {
  options <- list(model = model, alpha = alpha)
  arguments <- inference_arguments(alignment, alphabet, dots, network, options = options)
  result <- run("distances", arguments, threads)
  kept <- !is.na(diag(result$square)) # an empty sequence has no distances
  square <- result$square[kept, kept, drop = FALSE]
  structure(stats::as.dist(square), Labels = result$names[kept], call = NULL)
}

write_distances <- function(alignment, file, model = NULL, alpha = NULL, network = NULL,
                            alphabet = NULL, threads = NULL, dots = NULL) {
  options <- list(model = model, alpha = alpha)
  arguments <- inference_arguments(alignment, alphabet, dots, network, options = options)
  run("write_distances", c(arguments, list(path = file_name(file))), threads)
  invisible(file)
}

infer <- function(alignment, method = "auto", samples = NULL, network = NULL, model = NULL,
                  alpha = NULL, alphabet = NULL, seed = 1, threads = NULL, dots = NULL) {
  options <- list(method = method, samples = samples, model = model, alpha = alpha, seed = seed)
  arguments <- inference_arguments(alignment, alphabet, dots, network, options = options)
  result <- run("infer", arguments, threads)
  structure(result$tree, samples = if (length(result$samples) > 0) as_multi_phylo(result$samples))
}

log_probability <- function(alignment, trees, network = NULL, alphabet = NULL, threads = NULL,
                            dots = NULL) {
  arguments <- inference_arguments(alignment, alphabet, dots, network, trees = tree_source(trees))
  run("log_probability", arguments, threads)
}
