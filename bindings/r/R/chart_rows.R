# Panels in which each row of a result is a point or an interval on a line of its own.
#
# If the trees are named, each gets a band of the panel, with its models one under another.
# Otherwise each model gets a band, in which the trees are sorted by their values.

# Adds the columns `band`, `band_label`, `is_named` and `is_crowded` to the rows.
with_bands <- function(rows, most_named) {
  numbers <- tree_numbers(rows)
  rows$is_named <- max(numbers) > 1 && max(numbers) <= most_named
  rows$is_crowded <- max(numbers) > max(1, most_named)
  rows$band <- if (rows$is_named[1]) numbers else match(rows$model, ordered_models(rows$model))
  rows$band_label <- if (rows$is_named[1]) short_tree_labels(rows) else encodeString(rows$model)
  rows$all_bands <- list(band_ticks(rows))
  rows
}

band_ticks <- function(rows) {
  first <- rows[!duplicated(rows$band), ]
  sort(stats::setNames(-first$band, first$band_label), decreasing = TRUE)
}

# Returns the height of each row in its panel. `values` orders the trees that have no names.
row_heights <- function(rows, values) {
  if (rows$is_named[1]) {
    models <- ordered_models(rows$model)
    share <- (match(rows$model, models) - 0.5) / length(models)
  } else {
    place <- order(order(rows$status %in% objections, rows$status == "unbounded", -values))
    share <- stats::ave(place, rows$band, FUN = function(own) (rank(own) - 0.5) / length(own))
  }
  -rows$band + 0.85 * (0.5 - share)
}

# Returns the upright axis of a panel. Named trees are at the same heights in every panel.
band_side <- function(rows) {
  ticks <- if (rows$is_named[1]) rows$all_bands[[1]] else band_ticks(rows)
  each <- if (rows$is_crowded[1]) 4 else 1.1
  if (rows$is_named[1]) each <- max(each, 0.45 * length(unique(rows$model)))
  list(
    limits = range(ticks) + c(-0.5, 0.5), ticks = ticks, lines = each * length(ticks),
    is_shared = rows$is_named[1], is_crowded = rows$is_crowded[1], direction = -1,
    stripes = if (rows$is_named[1]) ticks[ticks %% 2 == 0]
  )
}

# Writes in each band that has nothing else to show why it is empty.
empty_band_marks <- function(rows, axis, is_drawn) {
  empty <- rows[!rows$band %in% rows$band[is_drawn] & !duplicated(rows$band), ]
  words <- ifelse(empty$status == "unbounded", "not detected", "no result")
  marks("text", mean(axis$limits), -empty$band, label = words)
}

# K is on a logarithmic axis, and so are rates that differ by orders of magnitude among trees.
wants_log_axis <- function(rows) {
  if (rows$parameter[1] == "K") return(all(rows$estimate > 0, na.rm = TRUE))
  values <- rows$estimate[is.finite(rows$estimate)]
  length(values) > 0 && (rows$is_named[1] || rows$is_crowded[1]) && all(values > 0) &&
    max(values, rows$upper[is.finite(rows$upper)]) > 20 * stats::median(values)
}

has_marks <- function(rows) {
  !is.na(rows$lower) | (!is.na(rows$estimate) & rows$status != "unbounded")
}

# An unbounded row is only a lower bound. An interval that has no upper end finishes in an arrow.
interval_panel <- function(rows, request) {
  is_bound <- rows$status == "unbounded"
  rows$estimate[is_bound] <- NA
  rows$upper[is_bound] <- Inf
  # The axis reaches 0 if it can, and leaves room for the arrow of a lower bound.
  shown <- c(0, rows$estimate, rows$lower, rows$upper, 10 * rows$lower[is_bound])
  axis <- value_axis(shown, wants_log_axis(rows), request, c(rows$estimate, rows$lower[is_bound]))
  y <- row_heights(rows, ifelse(is_bound, rows$lower, rows$estimate))
  x <- lapply(rows[c("lower", "upper")], axis_position, axis = axis)
  is_open <- x$upper %in% axis$limits[2] & x$lower < x$upper & !rows$is_crowded
  points <- visible_position(axis, rows$estimate)
  # Among many lines, a point of the same colour would be lost.
  point_models <- replace(rows$model, rows$is_crowded, NA)
  kinds <- ifelse(is_open, "arrow", "line")
  bounds <- ifelse(is_open & is_bound, bound_text(rows$lower), "")
  panel(
    parameter_title(rows), axis, band_side(rows),
    marks(kinds, x$lower, y, x$upper, y, rows$model, rows$status, bounds),
    marks("point", points, y, model = point_models, style = rows$status),
    empty_band_marks(rows, axis, has_marks(rows))
  )
}

status_meanings <- c(
  ok = "ok: report it",
  weak = "weak: report only the interval",
  boundary = "boundary: it may lie beyond",
  fixed = "fixed: not estimated",
  unbounded = "unbounded: no limit detected",
  inadequate = "inadequate: do not report it",
  confounded = "confounded: do not report it",
  unconverged = "unconverged: it may not be the maximum"
)

sorting_caption <- function(rows) {
  if (!rows$is_crowded[1]) return(NULL)
  "Each line is a tree. Each panel sorts the trees by value, with those not to report last."
}

# Returns a chart with a panel for each parameter that has a number.
interval_chart <- function(rows, caption, most_named, request) {
  rows <- with_bands(rows, most_named)
  names <- union(intersect(c("lambda", "mu"), rows$parameter), rows$parameter)
  shown <- rows[has_marks(rows) | !rows$is_crowded, ]
  parameters <- split(shown, factor(shown$parameter, names))
  parameters <- Filter(function(own) any(has_marks(own)), parameters)
  if (!all(has_marks(rows[rows$status == "unbounded", ]))) {
    caption <- c(caption, "K is left out where no limit was detected.")
  }
  chart(
    chart_title(rows), c(caption, sorting_caption(rows), refusal_caption(rows)),
    lapply(parameters, interval_panel, request), status_meanings
  )
}
