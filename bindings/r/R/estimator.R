# Trained networks. One is its weight file's bytes, so it can be saved and sent like any value.

as_properties <- function(table) {
  stats::setNames(table$value, table$property)
}

as_network <- function(parts, class) {
  parts$properties <- as_properties(parts$properties)
  parts$history <- list2DF(parts$history)
  structure(parts, class = class)
}

as_estimator <- function(parts) {
  as_network(parts, "phylonn_estimator")
}

# A file is read within the call that uses it, so that the call knows not to replace it.
weights_of <- function(network) {
  if (is.character(network)) return(file_name(network))
  if (!inherits(network, "phylonn_estimator") || !is.raw(network$weights)) {
    fail("a network comes from train(), read_estimator() or bundled_estimator()")
  }
  network$weights
}

bundled_estimator <- function(model, prior = NULL, architecture = NULL) {
  as_estimator(run("estimator", list(model = model, prior = prior, architecture = architecture)))
}

read_estimator <- function(file) {
  as_estimator(run("estimator", list(path = file_name(file))))
}

write_estimator <- function(network, file) {
  run("estimator", list(network = weights_of(network), path = file_name(file)))
  invisible(file)
}

import_evonn <- function(gnn, lstm, model) {
  as_estimator(run("estimator", list(path = file_name(gnn), lstm = file_name(lstm), model = model)))
}

print.phylonn_estimator <- function(x, ...) {
  facts <- encodeString(x$properties[c("architecture", "model", "prior")])
  text <- "A phylonn network: %s, for the model %s under the prior %s\n"
  cat(sprintf(text, facts[1], facts[2], facts[3]))
  invisible(x)
}

summary.phylonn_estimator <- function(object, ...) {
  data.frame(property = names(object$properties), value = unname(object$properties))
}

plot.phylonn_estimator <- function(x, ...) {
  if (nrow(x$history) == 0) fail("this network has no record of its training")
  losses <- x$history[c("training_loss", "validation_loss")]
  graphics::matplot(
    losses,
    type = "b", lty = 2:1, pch = c(1, 19), col = 1, xlab = "epoch", ylab = "loss", ...
  )
  graphics::legend("topright", c("training", "validation"), lty = 2:1, pch = c(1, 19), bty = "n")
  invisible(x)
}
