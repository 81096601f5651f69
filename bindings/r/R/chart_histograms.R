# Panels that show the distribution of replicates.

count_ticks <- function(limits) {
  ticks <- unique(floor(pretty(limits, 3)))
  ticks <- ticks[ticks <= limits[2]]
  stats::setNames(ticks, ticks)
}

# Returns a panel with a histogram of the values that lie on the axis. `lines` holds the places of
# upright lines, and its names are their styles.
histogram_panel <- function(title, axis, values, lines, model, style = "bar") {
  places <- stats::na.omit(visible_position(axis, values))
  bins <- min(30, max(15, ceiling(2 * sqrt(length(places)))))
  edges <- seq(axis$ends[1], axis$ends[2], length.out = bins + 1)
  counts <- tabulate(findInterval(places, edges, all.inside = TRUE), bins)
  bars <- marks("bar", edges[-length(edges)], 0, edges[-1], counts, model, style)
  top <- 1.05 * max(1, counts)
  side <- list(
    limits = c(0, top), ticks = count_ticks(c(0, top)), lines = 4, is_shared = FALSE,
    is_crowded = FALSE, title = "replicates", direction = 1
  )
  upright <- marks("line", visible_position(axis, lines), 0, yend = top, style = names(lines))
  panel(title, axis, side, bars[counts > 0, ], upright)
}
