# The charts of the results of estimate(), compare(), bootstrap() and lrtest().

# A derived quantity, such as the net rate, is drawn only if the rows hold no parameter.
plotted_rows <- function(x, model) {
  rows <- parameter_rows(x, model)
  if (nrow(rows) > 0) rows else rows_of_model(x, model)
}

estimate_chart <- function(x, model, most_named, request) {
  rows <- plotted_rows(x, model)
  rows <- rows[is.na(text_column(rows, "branch")), ]
  caption <- if (!all(is.na(rows$lower))) {
    sprintf("Points are estimates, and lines are %ss.", interval_name(attr(x, "level")))
  }
  interval_chart(rows, caption, most_named, request)
}

replicate_panel <- function(row, estimates, request) {
  own <- matching_rows(estimates, row, c("file", "tree", "model", "parameter"))$estimate
  lines <- c(value = row$estimate, threshold = row$lower, threshold = row$upper)
  name <- paste0(row$parameter, " of ", row$model, if (row$status != "ok") paste(",", row$status))
  if (row$status == "unbounded") lines[] <- NA
  axis <- value_axis(c(own, lines), row$parameter == "K" && all(own > 0, na.rm = TRUE), request)
  style <- if (row$status %in% c(objections, "unbounded")) "pale_bar" else "bar"
  histogram_panel(parameter_title(row, name), axis, own, lines, row$model, style)
}

bootstrap_chart <- function(x, model, most_named, request) {
  rows <- plotted_rows(x, model)
  interval <- paste(interval_name(attr(x, "level")), "of the replicates")
  estimates <- attr(x, "replicates")
  if (max(tree_numbers(rows)) > 1 || is.null(estimates)) {
    # The replicates of an unbounded K give no lower bound for it.
    rows$lower[rows$status == "unbounded"] <- NA
    caption <- sprintf("Points are estimates, and each line is the %s.", interval)
    return(interval_chart(rows, caption, most_named, request))
  }
  shown <- rows[!rows$status %in% refusals, ]
  infinite <- sum(is.infinite(matching_rows(estimates, shown, c("model", "parameter"))$estimate))
  caption <- c(
    "Each replicate is a tree that was simulated at the estimates, and then analysed like yours.",
    if (infinite > 0) sprintf("The bars leave out %s.", counted(infinite, "infinite estimate")),
    refusal_caption(rows)
  )
  panels <- lapply(split(shown, seq_len(nrow(shown))), replicate_panel, estimates, request)
  meanings <- c(value = "estimate", threshold = interval, pale_bar = "pale: do not report it")
  chart(chart_title(rows), caption, panels, meanings)
}

# One tree has a bar for each model. With several, each tree's bars are laid end to end.
probability_panel <- function(rows) {
  axis <- value_axis(c(0, 1))
  rows <- rows[order(match(rows$model, ordered_models(rows$model))), ]
  numbers <- tree_numbers(rows)
  size <- replace(rows$probability, is.na(rows$probability), 0)
  side <- band_side(rows)
  end <- stats::ave(size, numbers, FUN = if (max(numbers) > 1) cumsum else identity)
  y <- -rows$band
  half <- 0.35
  is_pale <- rows$status %in% objections
  if (rows$is_crowded[1]) {
    best <- order(numbers, -size)[!duplicated(sort(numbers))]
    y <- -order(order(size[best] == 0, rows$band[best], is_pale[best], -size[best]))[numbers]
    half <- 0.5
    side[c("limits", "ticks", "title")] <- list(range(y) + c(-0.5, 0.5), numeric(), "trees")
  }
  style <- ifelse(is_pale, "pale_bar", "bar")
  bars <- marks("bar", end - size, y - half, end, y + half, rows$model, style)
  panel(
    "probability", axis, side, bars[size > 0, ],
    if (!rows$is_crowded[1]) empty_band_marks(rows, axis, !is.na(rows$probability))
  )
}

check_panel <- function(rows, column, title) {
  p <- rows[[column]]
  if (all(is.na(p))) return(NULL)
  axis <- value_axis(c(0.001, 1, p), is_log = TRUE)
  side <- band_side(rows)
  threshold <- axis_position(axis, misfit_p)
  y <- row_heights(rows, p)
  panel(
    c(title, "(p-value)"), axis, side,
    marks("line", threshold, side$limits[1], yend = side$limits[2], style = "threshold"),
    marks("point", axis_position(axis, p), y, model = rows$model, style = rows$status)
  )
}

# Probabilities and p-values always have the same range, so the `request` does not apply.
compare_chart <- function(x, model, most_named, request) {
  rows <- with_bands(rows_of_model(x, model), most_named)
  panels <- list(probability_panel(rows))
  if (!rows$is_crowded[1]) {
    panels$timing <- check_panel(rows, "adequacy_timing", "check of timing")
    panels$shape <- check_panel(rows, "adequacy_shape", "check of shape")
  }
  caption <- c(
    if (rows$is_crowded[1]) "Each row is a tree. They are sorted by their most probable model.",
    if (length(panels) > 1) "A model does not fit if a p-value is on or left of the dashed line."
  )
  meanings <- c(
    ok = "ok: the model fits", unchecked = "unchecked",
    inadequate = "inadequate: it does not fit", confounded = "confounded: set it aside",
    status_meanings["unconverged"],
    pale_bar = "pale: do not use this model", threshold = paste("p =", misfit_p)
  )
  chart(chart_title(rows), c(caption, refusal_caption(rows)), panels, meanings)
}

statistic_title <- "gain in log-likelihood of ddd over bd"

# Returns a histogram for each model that trees were simulated from, all on the same axis.
statistic_panels <- function(row, statistics, request) {
  own <- matching_rows(statistics, row, c("file", "tree"))
  lines <- c(threshold = row$critical, value = row$statistic)
  axis <- value_axis(c(0, own$statistic, lines), FALSE, request, c(own$statistic, lines))
  lapply(ordered_models(own$model), function(model) {
    title <- c(statistic_title, sprintf("(trees simulated from %s)", model))
    histogram_panel(title, axis, own$statistic[own$model == model], lines, model)
  })
}

# Shows each tree's statistic beside its critical value.
tests_panel <- function(rows, request) {
  points <- c(rows$statistic, rows$critical)
  axis <- value_axis(c(0, points), FALSE, request, points)
  y <- row_heights(rows, rows$statistic)
  is_tested <- !is.na(rows$p_value)
  place <- function(values) replace(visible_position(axis, values), !is_tested, NA)
  style <- ifelse(is_significant(rows) %in% TRUE, "significant", "not_significant")
  side <- band_side(rows)
  if (!rows$is_named[1]) {
    # There are no lines here, so the points can keep their size among more trees.
    side[c("ticks", "title", "is_crowded")] <- list(numeric(), "trees", nrow(rows) > 250)
  }
  panel(
    statistic_title, axis, side,
    marks("point", place(rows$critical), y, style = "critical"),
    marks("point", place(rows$statistic), y, style = style),
    empty_band_marks(rows, axis, is_tested)
  )
}

lrtest_chart <- function(x, model, most_named, request) {
  rows <- rows_of_model(x, model)
  alpha <- attr(x, "alpha")
  critical <- paste0("critical value", sprintf(" at the level %g", alpha))
  statistics <- attr(x, "replicates")
  if (nrow(rows) > 1 || is.null(statistics)) {
    rows <- with_bands(rows, most_named)
    caption <- c(
      "A tree's gain is significant if it passes the critical value.",
      if (rows$is_crowded[1]) "The trees are sorted by their gain.", refusal_caption(rows)
    )
    meanings <- c(
      significant = "significant gain", not_significant = "gain that is not significant",
      critical = critical
    )
    return(chart(chart_title(rows), caption, list(tests_panel(rows, request)), meanings))
  }
  caption <- c(
    lrtest_verdict(rows, alpha),
    if (!is.na(rows$power)) sprintf("The power is %.2f.", rows$power),
    if (rows$refused > 0) sprintf("The bars omit %s with no fit.", counted(rows$refused, "tree"))
  )
  meanings <- c(value = "gain on your tree", threshold = critical)
  chart(chart_title(rows), caption, statistic_panels(rows, statistics, request), meanings)
}

# Leaves out the rows of NA that a condition with missing values selects.
drawable_rows <- function(x) {
  needed <- columns_of(x, c(if (size_column(x) == "tips") "model", "status"))
  is_blank <- Reduce(`|`, lapply(needed, is.na), logical(nrow(x)))
  if (all(is_blank)) fail("This result has no rows to plot. Check how you selected its rows.")
  if (any(is_blank)) x[!is_blank, ] else x
}

# Returns the most trees or tips that get their names: as `named` decides, or else those that `fit`.
named_limit <- function(named, fit) {
  if (!is.null(named) && !isTRUE(named) && !isFALSE(named)) fail("`named` must be TRUE or FALSE.")
  if (is.null(named)) floor(fit) else if (named) Inf else 0
}

# Unless `named` decides, the trees are named if each gets a third of an inch of the `height`.
result_chart <- function(x, model = NULL, named = NULL, height = 7, request = axis_request()) {
  most_named <- named_limit(named, 3 * height)
  force(request)
  x <- drawable_rows(x)
  rows <- rows_of_model(x, model)
  if (all(rows$status %in% refusals)) return(refusal_chart(rows))
  if (!is.null(rows[["parameter"]])) require_one_unit(rows)
  describe <- switch(result_class(x),
    phylonn_estimate = estimate_chart,
    phylonn_compare = compare_chart,
    phylonn_bootstrap = bootstrap_chart,
    phylonn_lrtest = lrtest_chart
  )
  describe(x, model, most_named, request)
}
