# plot() for the results of analyses. It draws a chart with base graphics, in one plot region whose
# coordinates are inches.

# Mixes colours with white, since some devices have no transparency.
faded <- function(colours, opacity) {
  grDevices::rgb(t(255 - (255 - grDevices::col2rgb(colours)) * rep(opacity, each = 3)) / 255)
}

draw_text <- function(x, y, text, type, ...) {
  if (length(text) > 0) graphics::text(x, y, text, cex = type$cex, col = ink, ...)
}

# Writes lines of text downwards from `top`.
draw_lines_of_text <- function(x, top, lines, type, align = 0, ...) {
  draw_text(x, top - (seq_along(lines) - 0.25) * type$line, lines, type, adj = c(align, 0), ...)
}

draw_bars <- function(bars) {
  graphics::rect(
    bars$x, bars$y, bars$xend, bars$yend,
    col = bars$colour, border = bars$colour, lwd = 0.3
  )
}

# Draws marks whose positions are in inches, and which have a `colour`.
draw_marks <- function(marks, symbols, type, is_crowded = FALSE) {
  style <- chart_styles[marks$style, ]
  marks$colour <- faded(marks$colour, style$opacity)
  marks$line <- style$line
  weight <- if (is_crowded) 0.6 else 1.6
  draw_bars(marks[marks$kind == "bar", ])
  lines <- marks[marks$kind %in% c("line", "arrow"), ]
  graphics::segments(
    lines$x, lines$y, lines$xend, lines$yend,
    col = lines$colour, lty = lines$line, lwd = weight * lines$weight, lend = "butt"
  )
  draw_bars(marks[marks$kind == "patch", ])
  tips <- marks[rep(which(marks$kind == "arrow"), each = 2), ]
  back <- 0.35 * type$line * sign(tips$x - tips$xend)
  graphics::segments(
    tips$xend, tips$y, tips$xend + back, tips$y + c(-0.2, 0.2) * type$line,
    col = tips$colour, lwd = weight
  )
  points <- marks[marks$kind == "point", ]
  for (own in split(points, points$style)) {
    graphics::points(
      own$x, own$y,
      pch = symbols[[own$style[1]]], col = own$colour, lwd = weight,
      cex = type$cex * own$weight * if (is_crowded) 0.35 else 1.1
    )
  }
  words <- marks[marks$kind == "text", ]
  draw_text(words$x, words$y, words$label, type, font = 3)
}

# Returns how far across the page some positions on a panel's axis are.
across_page <- function(places, panel) {
  rescaled(places, panel$axis$limits, if (panel$axis$is_reversed) rev(panel$x) else panel$x)
}

draw_value_axis <- function(panel, type) {
  ticks <- axis_ticks(panel$axis, min(6, max(2, diff(panel$x) %/% (3.5 * type$line))))
  x <- across_page(ticks, panel)
  foot <- panel$y[1]
  graphics::segments(x, foot, x, panel$y[2], col = "grey88", lwd = 0.6)
  graphics::segments(x, foot, x, foot - 0.25 * type$line, col = ink)
  graphics::segments(panel$x[1], foot, panel$x[2], foot, col = ink)
  sizes <- type$width(names(ticks))
  # A label at either end moves inwards, so that it keeps clear of the next panel.
  inset <- sizes / 2 - 0.35 * type$line
  x <- pmin(pmax(x, panel$x[1] + inset), panel$x[2] - inset)
  kept <- spaced_labels(x, sizes + 0.4 * type$line)
  draw_text(x[kept], foot - 1.05 * type$line, names(ticks)[kept], type, adj = c(0.5, 0))
  draw_lines_of_text(mean(panel$x), foot - 1.4 * type$line, panel$title, type, align = 0.5)
}

draw_side <- function(panel, type) {
  side <- panel$side
  height <- function(values) rescaled(values, side$limits, panel$y)
  for (stripe in side$stripes) {
    ends <- height(clamped(stripe + c(-0.5, 0.5), side$limits))
    graphics::rect(panel$x[1], ends[1], panel$x[2], ends[2], col = stripe_colour, border = NA)
  }
  y <- height(side$ticks)[seq_along(panel$labels)]
  kept <- spaced_labels(y, rep(0.8 * type$line, length(y)))
  is_right <- isTRUE(side$is_right)
  x <- if (is_right) panel$x[2] + 0.1 * type$line else panel$x[1] - 0.35 * type$line
  draw_text(x, y[kept], panel$labels[kept], type, adj = c(!is_right, 0.4))
  if (panel$has_side_title) {
    x <- panel$x[1] - panel$margin + 0.7 * type$line
    draw_text(x, mean(panel$y), side$title, type, srt = 90, adj = c(0.5, 0))
  }
}

draw_panel <- function(panel, chart, type) {
  draw_side(panel, type)
  draw_value_axis(panel, type)
  marks <- labelled_marks(panel, c(diff(panel$x), diff(panel$y)), type)
  marks[c("x", "xend")] <- lapply(marks[c("x", "xend")], across_page, panel)
  marks[c("y", "yend")] <- lapply(marks[c("y", "yend")], rescaled, panel$side$limits, panel$y)
  marks$colour <- ifelse(is.na(marks$model), ink, chart$colours[marks$model])
  if (nrow(marks) > 0) draw_marks(marks, chart$symbols, type, panel$side$is_crowded)
}

draw_key <- function(key, symbols, left, top, type) {
  if (nrow(key) == 0) return()
  x <- left + key$x
  y <- top - (key$row + 0.5) * type$line
  long <- 1.6 * type$line
  is_bar <- key$style %in% c("bar", "pale_bar")
  kinds <- ifelse(is_bar, "bar", ifelse(key$style == "unbounded", "arrow", "line"))
  half <- 0.25 * type$line * is_bar
  samples <- rbind(
    marks(kinds, x, y - half, x + long, y + half, style = key$style),
    marks("point", x + long / 2, y, style = key$style)
  )
  draw_marks(cbind(samples, colour = key$colour), symbols, type)
  draw_text(x + long + 0.3 * type$line, y, key$label, type, adj = c(0, 0.4))
}

# `settings` is a list of arguments for par().
draw_chart <- function(chart, settings) {
  changed <- c("mar", "xpd", "xlog", "ylog", "usr", "xaxp", "yaxp")
  old <- graphics::par(changed)
  given <- if (length(settings) > 0) graphics::par(settings)
  on.exit(graphics::par(c(given, old)))
  graphics::par(mar = rep(0, 4), xpd = TRUE)
  graphics::plot.new()
  size <- graphics::par("pin")
  graphics::par(usr = c(0, size[1], 0, size[2]))
  layout <- chart_layout(chart, size)
  type <- layout$type
  left <- layout$edge
  draw_lines_of_text(left, size[2] - left, layout$title, type, font = 2)
  for (panel in layout$panels) draw_panel(panel, chart, type)
  x <- left + (seq_along(layout$side_title) - 0.25) * type$line
  draw_text(x, mean(layout$area$y), layout$side_title, type, srt = 90, adj = c(0.5, 0))
  draw_key(layout$key, chart$symbols, left, layout$area$y[1], type)
  top <- left + length(layout$caption) * type$line
  if (length(layout$panels) == 0) top <- layout$area$y[2]
  draw_lines_of_text(left, top, layout$caption, type)
}

# These arguments of plot.default() mean nothing for a chart, and par() does not know them.
unused_arguments <- c(
  "type", "axes", "frame.plot", "asp", "xgap.axis", "ygap.axis", "panel.first", "panel.last"
)

plot_whole_result <- function(x, describe, ..., named = NULL, main = NULL, sub = NULL, xlab = NULL,
                              ylab = NULL, xlim = NULL, ylim = NULL, log = NULL, col = NULL,
                              pch = NULL) {
  chart <- describe(x, named, graphics::par("fin")[2], axis_request(xlim, log))
  used <- setdiff(seq_len(...length()), which(...names() %in% unused_arguments))
  settings <- stats::setNames(lapply(used, function(i) ...elt(i)), ...names()[used])
  draw_chart(adjusted_chart(chart, main, sub, xlab, ylab, ylim, col, pch), settings)
}

# `describe` returns the chart of some rows. Its further arguments are the last three of
# result_chart().
plot_described <- function(x, describe, ...) {
  rows <- drawable_rows(x)
  if (is_whole(rows)) plot_whole_result(rows, describe, ...) else plot(as.data.frame(rows), ...)
  invisible(x)
}

plot_result <- function(x, model = NULL, ...) {
  plot_described(x, function(rows, ...) result_chart(rows, model, ...), ...)
}

plot.phylonn_shifts <- function(x, rate = "lambda", ...) {
  plot_described(x, function(rows, ...) lineage_chart(rows, rate, ...), ...)
}

plot.phylonn_traits <- function(x, ...) {
  plot_described(x, function(rows, ...) lineage_chart(rows, NULL, ...), ...)
}
