# Networks that read alignments. As with an estimator, one is its weight file's bytes.

as_sequence_network <- function(parts) {
  as_network(parts, "phylonn_sequence_network")
}

sequence_weights_of <- function(network) {
  if (is.null(network)) return(NULL)
  if (is.character(network)) return(file_name(network))
  if (!inherits(network, "phylonn_sequence_network") || !is.raw(network$weights)) {
    fail(
      "The network must be the name of a file, or come from train_sequences(), ",
      "read_sequence_network() or import_phyloformer()."
    )
  }
  network$weights
}

read_sequence_network <- function(file) {
  as_sequence_network(run("read_sequence_network", list(path = file_name(file))))
}

write_sequence_network <- function(network, file) {
  if (is.null(network)) fail("`network` is NULL, so there is nothing to write.")
  arguments <- list(network = sequence_weights_of(network), path = file_name(file))
  run("write_sequence_network", arguments)
  invisible(file)
}

import_phyloformer <- function(file) {
  as_sequence_network(run("import_phyloformer", list(path = file_name(file))))
}

do_train_sequences <- function(..., architecture, from, checkpoint, resume, seed, threads) {
  if (is.null(architecture) && is.null(from)) {
    fail(
      "Give an `architecture` to train a new network, or a network as `from` to train it further."
    )
  }
  options <- list(architecture = architecture, ...)
  # The rate is for a given tree, which training does not take.
  is_data <- is_option_of(options, "evolve") & names(options) != "rate"
  training <- c(options[!is_data], checkpoint_options(checkpoint, resume, seed))
  arguments <- list(
    network = sequence_weights_of(from), data = do.call(evolve_fields, options[is_data]),
    options = as_fields(training, "train_sequences")
  )
  as_sequence_network(run("train_sequences", arguments, threads))
}

print.phylonn_sequence_network <- function(x, ...) {
  facts <- encodeString(x$properties[c("architecture", "alphabet")])
  cat(sprintf("A phylonn network: %s, for %s alignments\n", facts[1], facts[2]))
  invisible(x)
}

summary.phylonn_sequence_network <- function(object, ...) {
  summary.phylonn_estimator(object, ...)
}

plot.phylonn_sequence_network <- function(x, ...) {
  plot.phylonn_estimator(x, ...)
}
