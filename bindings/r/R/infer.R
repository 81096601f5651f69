# From an alignment to distances, and to trees with their supports.

# The arguments for the alignment, the network, and the other options as fields of `struct`.
inference_arguments <- function(..., struct, alignment, network) {
  options <- list(...)
  reads <- is_option_of(options, "alignment")
  own <- list(network = sequence_weights_of(network), options = as_fields(options[!reads], struct))
  c(alignment_source(alignment, options[reads]), own)
}

do_distances <- function(..., threads) {
  result <- run("distances", inference_arguments(..., struct = "distance"), threads)
  is_filled <- !is.na(diag(result$square)) # an empty sequence has no distances
  square <- result$square[is_filled, is_filled, drop = FALSE]
  structure(stats::as.dist(square), Labels = result$names[is_filled], call = NULL)
}

do_write_distances <- function(..., file, threads) {
  arguments <- inference_arguments(..., struct = "distance")
  run("write_distances", c(arguments, list(path = file_name(file))), threads)
  invisible(file)
}

do_infer <- function(..., threads) {
  result <- run("infer", inference_arguments(..., struct = "infer"), threads)
  structure(result$tree, samples = if (length(result$samples) > 0) as_multi_phylo(result$samples))
}

do_log_probability <- function(..., trees, threads) {
  arguments <- inference_arguments(..., struct = "distance")
  run("log_probability", c(arguments, list(trees = tree_source(trees))), threads)
}
