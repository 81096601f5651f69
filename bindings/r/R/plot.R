# plot() for the results of estimate(), compare(), bootstrap() and lrtest(). It draws a chart with
# base graphics, in one plot region whose coordinates are inches.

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

# Draws marks whose positions are in inches, and which have a `colour`.
draw_marks <- function(marks, type, is_crowded = FALSE) {
  style <- chart_styles[marks$style, ]
  marks$colour <- faded(marks$colour, style$opacity)
  marks[c("symbol", "line")] <- style[c("shape", "line")]
  weight <- if (is_crowded) 0.6 else 1.6
  bars <- marks[marks$kind == "bar", ]
  graphics::rect(
    bars$x, bars$y, bars$xend, bars$yend,
    col = bars$colour, border = bars$colour, lwd = 0.3
  )
  lines <- marks[marks$kind %in% c("line", "arrow"), ]
  graphics::segments(
    lines$x, lines$y, lines$xend, lines$yend,
    col = lines$colour, lty = lines$line, lwd = weight, lend = "butt"
  )
  tips <- marks[rep(which(marks$kind == "arrow"), each = 2), ]
  graphics::segments(
    tips$xend, tips$y, tips$xend - 0.35 * type$line, tips$y + c(-0.2, 0.2) * type$line,
    col = tips$colour, lwd = weight
  )
  points <- marks[marks$kind == "point", ]
  graphics::points(
    points$x, points$y,
    pch = points$symbol, col = points$colour, cex = type$cex * if (is_crowded) 0.35 else 1.1,
    lwd = weight
  )
  words <- marks[marks$kind == "text", ]
  draw_text(words$x, words$y, words$label, type, font = 3)
}

draw_value_axis <- function(panel, type) {
  ticks <- axis_ticks(panel$axis, min(6, max(2, diff(panel$x) %/% (3.5 * type$line))))
  x <- rescaled(ticks, panel$axis$limits, panel$x)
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
    ends <- height(stripe + c(-0.5, 0.5))
    graphics::rect(panel$x[1], ends[1], panel$x[2], ends[2], col = stripe_colour, border = NA)
  }
  y <- height(side$ticks)[seq_along(panel$labels)]
  kept <- spaced_labels(y, rep(0.8 * type$line, length(y)))
  draw_text(panel$x[1] - 0.35 * type$line, y[kept], panel$labels[kept], type, adj = c(1, 0.4))
  if (panel$has_side_title) {
    x <- panel$x[1] - panel$margin + 0.7 * type$line
    draw_text(x, mean(panel$y), side$title, type, srt = 90, adj = c(0.5, 0))
  }
}

draw_panel <- function(panel, colours, type) {
  draw_side(panel, type)
  draw_value_axis(panel, type)
  marks <- panel$marks
  marks[c("x", "xend")] <- lapply(marks[c("x", "xend")], rescaled, panel$axis$limits, panel$x)
  marks[c("y", "yend")] <- lapply(marks[c("y", "yend")], rescaled, panel$side$limits, panel$y)
  marks$colour <- ifelse(is.na(marks$model), ink, colours[marks$model])
  if (nrow(marks) > 0) draw_marks(marks, type, panel$side$is_crowded)
}

draw_key <- function(key, left, top, type) {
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
  draw_marks(cbind(samples, colour = key$colour), type)
  draw_text(x + long + 0.3 * type$line, y, key$label, type, adj = c(0, 0.4))
}

draw_chart <- function(chart, ...) {
  changed <- c("mar", "xpd", "xlog", "ylog", "usr", "xaxp", "yaxp")
  old <- graphics::par(changed)
  given <- if (...length() > 0) graphics::par(...)
  on.exit(graphics::par(c(given, old)))
  graphics::par(mar = rep(0, 4), xpd = TRUE)
  graphics::plot.new()
  size <- graphics::par("pin")
  graphics::par(usr = c(0, size[1], 0, size[2]))
  layout <- chart_layout(chart, size)
  type <- layout$type
  left <- layout$area$x[1]
  draw_lines_of_text(left, size[2] - left, layout$title, type, font = 2)
  for (panel in layout$panels) draw_panel(panel, chart$colours, type)
  draw_key(layout$key, left, layout$area$y[1], type)
  top <- left + length(layout$caption) * type$line
  if (length(layout$panels) == 0) top <- layout$area$y[2]
  draw_lines_of_text(left, top, layout$caption, type)
}

plot_whole_result <- function(x, model, named = NULL, main = NULL, xlab = NULL, xlim = NULL,
                        col = NULL, ...) {
  chart <- result_chart(x, model, named, graphics::par("fin")[2], xlim)
  if (!is.null(main)) chart$title <- paste(main, collapse = " ")
  if (!is.null(col)) chart$colours[] <- rep_len(col, length(chart$colours))
  if (!is.null(xlab)) {
    titles <- as.character(rep_len(xlab, length(chart$panels)))
    chart$panels <- Map(`[[<-`, chart$panels, "title", titles)
  }
  draw_chart(chart, ...)
  invisible(x)
}

plot_result <- function(x, model = NULL, ...) {
  if (is_whole(x)) plot_whole_result(x, model, ...) else plot(as.data.frame(x), ...)
}
