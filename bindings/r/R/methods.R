# Methods for what estimate() gives.

# Subsetting keeps the class, but may drop columns.
is_whole <- function(x) {
  needed <- c("file", "tree", "tips", "species", "crown_age", "model", "method", "parameter")
  nrow(x) > 0 && all(c(needed, "estimate", "lower", "upper", "status", "note", "aic") %in% names(x))
}

require_whole <- function(x) {
  if (!is_whole(x)) fail("this needs rows of estimate(), with all their columns")
}

# NA where a tree has none, or the column was dropped.
tree_names <- function(x) {
  if (is.null(x[["name"]])) rep(NA_character_, nrow(x)) else x[["name"]]
}

# Number the trees from 1. Results that were bound together each have a tree 1, and the same tree
# may come twice.
tree_numbers <- function(x) {
  key <- paste(x$file, x$tree, tree_names(x), x$tips, x$species, x$crown_age)
  row <- paste(key, x$model, x$method, x$parameter)
  key <- paste(key, stats::ave(seq_along(row), row, FUN = seq_along))
  match(key, unique(key))
}

# For each row, a name for its tree. A pooled sample has no position.
tree_labels <- function(x) {
  numbers <- tree_numbers(x)
  first <- x[!duplicated(numbers), ]
  place <- ifelse(is.na(first$tree), "pooled", first$tree)
  labels <- ifelse(is.na(first$file), place, paste(basename(first$file), place))
  labels <- ifelse(is.na(tree_names(first)), labels, tree_names(first))
  make.unique(as.character(labels), " #")[numbers]
}

`[.phylonn_estimate` <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  draws <- attr(x, "samples")
  key <- function(rows) paste(rows$file, rows$tree, rows$model)
  if (!is.null(draws)) draws <- draws[key(draws) %in% key(part), ]
  structure(part, level = attr(x, "level"), samples = draws)
}

# Draws are dropped, as their `tree` would no longer say whose they are.
rbind.phylonn_estimate <- function(...) {
  level <- unique(unlist(lapply(list(...), attr, "level")))
  if (length(level) > 1) fail("these results have intervals of different levels")
  structure(rbind.data.frame(...), level = level, samples = NULL)
}

short <- function(values) {
  ifelse(is.na(values), "", trimws(formatC(values, digits = 3, format = "fg")))
}

print_tree <- function(x) {
  first <- x[1, ]
  name <- c(
    if (!is.na(first$file)) encodeString(first$file),
    if (!is.na(first$tree)) paste("tree", first$tree) else if (!is.na(first$tips)) "pooled trees"
  )
  cat(
    toString(name), if (!is.na(tree_names(first))) paste0(" (", encodeString(first$name), ")"),
    ": ", first$tips, " tips",
    if (isTRUE(first$species > first$tips)) paste(" of", first$species, "species"),
    ", crown age ", short(first$crown_age), "\n",
    sep = ""
  )
  verdict <- stats::na.omit(x[["verdict"]])
  if (length(verdict) > 0) writeLines(c(strwrap(encodeString(verdict)), ""))
  shown <- data.frame(
    model = ifelse(duplicated(x$model), "", paste0(x$model, " (", x$method, ")")),
    parameter = x$parameter, estimate = short(x$estimate), lower = short(x$lower),
    upper = short(x$upper), status = x$status
  )
  shown[x$status == "unbounded", c("estimate", "upper")] <- ""
  print(shown, row.names = FALSE, right = FALSE)
  fits <- x[!duplicated(x$model) & !is.na(x$loglik), ]
  cat(sprintf("%s: log-likelihood %.3f, AIC %.2f\n", fits$model, fits$loglik, fits$aic), sep = "")
}

# Results that were bound together may each have assumed something else.
print_assumptions <- function(x) {
  assumed <- c("condition", "dependence", "start", "density", "recent")
  columns <- as.list(x)[intersect(assumed, names(x))]
  words <- vapply(columns, function(all) paste(unique(all[!is.na(all)]), collapse = " or "), "")
  said <- paste0(names(words), ": ", words)[nzchar(words)]
  if (any(nzchar(words))) cat("Assumed ", paste(said, collapse = "; "), ".\n", sep = "")
}

print.phylonn_estimate <- function(x, trees = 3, ...) {
  if (!is_whole(x)) return(invisible(print(as.data.frame(x), ...)))
  numbers <- tree_numbers(x)
  for (number in seq_len(min(trees, max(numbers)))) {
    print_tree(as.data.frame(x)[numbers == number, ])
    cat("\n")
  }
  if (max(numbers) > trees) cat("... and", max(numbers) - trees, "more; see summary()\n\n")
  cat("Rates are per lineage and per unit of branch length")
  cat(sprintf(", with %g%% intervals", 100 * attr(x, "level")), ".\n", sep = "")
  print_assumptions(x)
  notes <- unique(unlist(strsplit(x$note[numbers <= trees], " | ", fixed = TRUE)))
  if (length(notes) > 0) writeLines(c("", strwrap(paste("*", encodeString(notes)), exdent = 2)))
  invisible(x)
}

summary.phylonn_estimate <- function(object, ...) {
  require_whole(object)
  key <- paste(object$model, object$parameter)
  groups <- split(as.data.frame(object), factor(key, unique(key)))
  middle <- function(values) stats::median(values, na.rm = TRUE)
  rows <- lapply(unname(groups), function(rows) {
    data.frame(
      model = rows$model[1], parameter = rows$parameter[1], trees = nrow(rows),
      ok = sum(rows$status == "ok"), refused = sum(is.na(rows$estimate)),
      estimate = middle(rows$estimate), lower = middle(rows$lower), upper = middle(rows$upper)
    )
  })
  do.call(rbind, rows)
}

rows_of_model <- function(object, model) {
  require_whole(object)
  if (!all(model %in% object$model)) fail(paste("choose among", toString(unique(object$model))))
  as.data.frame(object)[is.null(model) | object$model %in% model, ]
}

# The model's own parameters, without what is derived from them.
parameter_rows <- function(object, model) {
  rows <- rows_of_model(object, model)
  derived <- c("net", "turnover", "capacity_effect", "duration")
  rows[!(rows$model %in% c("bd", "tdbd", "ddd", "pbd") & rows$parameter %in% derived), ]
}

row_labels <- function(rows) {
  if (length(unique(rows$model)) > 1) paste0(rows$model, ".", rows$parameter) else rows$parameter
}

require_one_tree <- function(rows) {
  if (max(tree_numbers(rows)) > 1) fail("this is for one tree; take only its rows")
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
    fail("intervals are found with the estimates; give that `level` to estimate()")
  }
  ends <- if (is.null(level)) c("lower", "upper") else paste(100 * (1 + c(-level, level)) / 2, "%")
  values <- matrix(c(rows$lower, rows$upper), ncol = 2, dimnames = list(row_labels(rows), ends))
  if (missing(parm)) values else values[parm, , drop = FALSE]
}

logLik.phylonn_estimate <- function(object, model = NULL, ...) {
  rows <- rows_of_model(object, model)
  require_one_tree(rows)
  if (rows$method[1] != "mle") fail("a maximum likelihood needs estimate(method = \"mle\")")
  if (length(unique(rows$model)) > 1) fail("name one model, as in logLik(x, model = \"bd\")")
  value <- rows$loglik[1]
  structure(value, df = round(rows$aic[1] / 2 + value), nobs = rows$tips[1] - 1L, class = "logLik")
}

# An open end runs off the panel, and an estimate that is not "ok" is hollow.
plot_parameter <- function(rows, places, lines, ...) {
  shown <- c(rows$estimate, rows$lower, rows$upper)
  limits <- if (any(is.finite(shown))) range(shown, finite = TRUE) else c(0, 1)
  unbounded <- rows$status == "unbounded"
  usual <- list(
    x = ifelse(unbounded, NA_real_, rows$estimate), y = places, xlim = limits,
    ylim = c(lines + 0.5, 0.5), log = if (rows$parameter[1] == "K" && limits[1] > 0) "x" else "",
    yaxt = "n", xlab = "", ylab = "", main = rows$parameter[1],
    pch = ifelse(rows$status == "ok", 19, 1)
  )
  do.call(graphics::plot, utils::modifyList(usual, list(...)))
  edges <- graphics::grconvertX(0:1, "npc")
  graphics::segments(
    pmax(rows$lower, edges[1]), places, ifelse(unbounded, edges[2], pmin(rows$upper, edges[2])),
    lty = ifelse(unbounded, 2, 1)
  )
}

plot.phylonn_estimate <- function(x, model = NULL, ...) {
  rows <- parameter_rows(x, model)
  trees <- tree_labels(rows)
  rows$label <- if (length(unique(trees)) > 1) paste0(trees, ", ", rows$model) else rows$model
  labels <- unique(rows$label[order(match(rows$model, rows$model))])
  parameters <- unique(rows$parameter)
  across <- min(length(parameters), 5)
  old <- graphics::par(
    mfrow = c(ceiling(length(parameters) / across), across), mar = c(3, 1, 2, 1), omi = rep(0, 4)
  )
  on.exit(graphics::par(old))
  width <- min(max(graphics::strwidth(labels, "inches")), graphics::par("din")[1] / 3)
  graphics::par(omi = c(0, width + 0.1, 0, 0))
  for (i in seq_along(parameters)) {
    own <- rows[rows$parameter == parameters[i], ]
    plot_parameter(own, match(own$label, labels), length(labels), ...)
    if ((i - 1) %% across == 0) graphics::axis(2, seq_along(labels), labels, las = 1, tick = FALSE)
  }
  invisible(x)
}
