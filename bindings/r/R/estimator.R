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
    fail(
      "`network` must be the name of a file, or a network from train(), read_estimator() or ",
      "bundled_estimator()."
    )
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
  if (nrow(x$history) == 0) {
    fail("This network has no record of its training, so there are no losses to plot.")
  }
  losses <- x$history[c("training_loss", "validation_loss")]
  usual <- list(
    y = losses, type = "o", lty = 2:1, pch = c(1, 19), col = c("#D55E00", "#0072B2"), xaxt = "n",
    xlab = "epoch (one pass through the training data)", ylab = "loss (lower is better)"
  )
  style <- utils::modifyList(usual, list(...))
  do.call(graphics::matplot, style)
  graphics::axis(1, unique(round(pretty(seq_len(nrow(losses))))))
  # The key stands above the frame, where it can hide no point.
  graphics::legend(
    "bottom", c("training", "validation"),
    lty = style$lty, pch = style$pch, col = style$col, bty = "n", horiz = TRUE, inset = c(0, 1),
    xpd = NA, cex = 0.9
  )
  invisible(x)
}
