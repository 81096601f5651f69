# coef(), confint() and logLik() for the results of estimate(), and coef() for those of shifts() and
# traits().

row_labels <- function(rows) {
  if (length(unique(rows$model)) > 1) paste0(rows$model, ".", rows$parameter) else rows$parameter
}

require_one_tree <- function(rows) {
  if (max(tree_numbers(rows)) > 1) {
    fail("This result has several trees. Select the rows of one tree, as in subset(x, tree == 1).")
  }
}

coef.phylonn_estimate <- function(object, model = NULL, ...) {
  rows <- parameter_rows(object, model)
  labels <- row_labels(rows)
  numbers <- tree_numbers(rows)
  names <- unique(labels)
  trees <- unique(tree_labels(rows))
  values <- matrix(NA_real_, length(trees), length(names), dimnames = list(trees, names))
  values[cbind(numbers, match(labels, names))] <- rows$estimate
  if (nrow(values) == 1) values[1, ] else values
}

confint.phylonn_estimate <- function(object, parm, level = attr(object, "level"), model = NULL,
                                     ...) {
  rows <- if (missing(parm)) parameter_rows(object, model) else rows_of_model(object, model)
  require_one_tree(rows)
  if (!isTRUE(all.equal(level, attr(object, "level")))) {
    fail(
      "confint() cannot change the level of an interval. Run estimate() again with the `level` ",
      "that you want."
    )
  }
  ends <- if (is.null(level)) c("lower", "upper") else paste(100 * (1 + c(-level, level)) / 2, "%")
  values <- matrix(c(rows$lower, rows$upper), ncol = 2, dimnames = list(row_labels(rows), ends))
  if (missing(parm)) values else values[parm, , drop = FALSE]
}

logLik.phylonn_estimate <- function(object, model = NULL, ...) {
  rows <- rows_of_model(object, model)
  require_one_tree(rows)
  if (rows$method[1] != "mle") {
    fail("This result has no maximum likelihood. Run estimate() with method = \"mle\".")
  }
  if (length(unique(rows$model)) > 1) {
    fail("This result has several models. Name one model, as in logLik(x, model = \"bd\").")
  }
  value <- rows$loglik[1]
  structure(value, df = round(rows$aic[1] / 2 + value), nobs = rows$tips[1] - 1L, class = "logLik")
}

# Returns the estimates in one table of a tree, with a row for each value of the column `key`.
estimate_matrix <- function(object, kind, key) {
  rows <- plain_rows(whole_table(object, kind))
  require_one_tree(rows)
  rows <- rows[!is.na(rows[[key]]), ]
  parameters <- unique(rows$parameter)
  parameters <- parameters[order(replace(parameters, !startsWith(parameters, "q_to_"), ""))]
  # Tips may share a name or lack one, so they are also told apart by their order.
  own <- row_keys(rows[c(key, "parameter")])
  owners <- row_keys(list(rows[[key]], stats::ave(own, own, FUN = seq_along)))
  names <- list(rows[[key]][!duplicated(owners)], parameters)
  values <- matrix(NA_real_, length(names[[1]]), length(parameters), dimnames = names)
  values[cbind(match(owners, unique(owners)), match(rows$parameter, parameters))] <- rows$estimate
  values
}

coef.phylonn_shifts <- function(object, ...) {
  estimate_matrix(object, "tips", "tip")
}

coef.phylonn_traits <- function(object, ...) {
  estimate_matrix(object, "states", "state")
}
