# The axis of values along the foot of a panel.

# Returns what the user asks of the axes of values. `is_log` is NULL if each panel may choose.
axis_request <- function(xlim = NULL, log = NULL) {
  check_range(xlim, "xlim")
  if (!is.null(log) && !(length(log) == 1 && log %in% c("", "x", "y", "xy", "yx"))) {
    fail("`log` must be \"x\" for logarithmic axes, or \"\" for linear ones.")
  }
  list(xlim = xlim, is_log = if (!is.null(log)) grepl("x", log))
}

check_range <- function(ends, name) {
  is_range <- is.numeric(ends) && length(ends) == 2 && all(is.finite(ends)) && ends[1] != ends[2]
  if (!is.null(ends) && !is_range) fail("`", name, "` must be two different numbers.")
}

# Returns an axis that holds the values, or the `xlim` of the user's `request`. Its `limits` leave a
# little room beyond their `ends`, and both have the smaller number first. The axis is not made
# logarithmic if that would hide one of the `points`.
value_axis <- function(values, is_log = FALSE, request = axis_request(), points = values) {
  xlim <- request$xlim
  if (!is.null(xlim)) values <- points <- xlim
  if (!is.null(request$is_log)) is_log <- request$is_log
  if (length(c(xlim, request$is_log)) > 0) is_log <- is_log && all(points > 0, na.rm = TRUE)
  values <- values[is.finite(values) & (!is_log | values > 0)]
  if (length(values) == 0) values <- if (is_log) c(1, 10) else c(0, 1)
  ends <- range(if (is_log) log10(values) else values)
  scale <- max(abs(ends))
  if (diff(ends) <= 1e-4 * scale) ends <- ends + c(-1, 1) * if (scale == 0) 1 else 0.1 * scale
  list(
    ends = ends, limits = ends + c(-0.04, 0.04) * diff(ends), is_log = is_log,
    is_reversed = isTRUE(xlim[1] > xlim[2])
  )
}

# Returns where values lie on an axis. Those beyond it are put at its ends.
axis_position <- function(axis, values) {
  if (axis$is_log) values <- log10(pmax(values, 0))
  clamped(values, axis$limits)
}

# Returns where values lie on an axis, or NA for those beyond it.
visible_position <- function(axis, values) {
  places <- axis_position(axis, values)
  replace(places, places %in% axis$limits, NA)
}

# Returns the positions of about `count` ticks, named by their labels.
axis_ticks <- function(axis, count = 4) {
  limits <- axis$limits
  values <- pretty(if (axis$is_log) 10^limits else limits, count)
  if (axis$is_log && diff(limits) > 0.5) {
    steps <- list(1, c(1, 3), c(1, 2, 5))[[findInterval(count / diff(limits), c(0, 1.7, 2.7))]]
    stride <- ceiling(diff(limits) / (count + 1))
    values <- c(outer(steps, 10^seq(floor(limits[1]), limits[2], by = stride)))
  }
  places <- if (axis$is_log) log10(pmax(values, 0)) else values
  inside <- places >= limits[1] & places <= limits[2]
  if (sum(inside) < 2 && count < 12) return(axis_ticks(axis, count + 1))
  stats::setNames(places[inside], sprintf("%g", values[inside]))
}

clamped <- function(values, ends) {
  pmin(pmax(values, min(ends)), max(ends))
}

rescaled <- function(values, from, to) {
  to[1] + (values - from[1]) * diff(to) / diff(from)
}

# Says which labels to keep, evenly spaced, so that none overlaps the next.
spaced_labels <- function(places, sizes) {
  for (stride in seq_along(places)) {
    kept <- seq(1, length(places), by = stride)
    needed <- (sizes[kept][-1] + sizes[kept][-length(kept)]) / 2
    if (all(abs(diff(places[kept])) >= needed)) return(kept)
  }
  integer()
}
