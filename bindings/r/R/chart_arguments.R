# How the graphical arguments of plot() change a chart.

# Returns a panel whose upright axis runs from ylim[1] at its foot to ylim[2] at its top. Bars and
# upright lines are cut at those ends, and other marks beyond them are left out.
cropped_panel <- function(panel, ylim) {
  side <- panel$side
  side$limits <- side$direction * ylim
  ends <- range(side$limits)
  is_inside <- function(y) y >= ends[1] & y <= ends[2]
  if (side$direction > 0) side$ticks <- count_ticks(ends)
  side$ticks <- side$ticks[is_inside(side$ticks)]
  all <- panel$marks
  is_upright <- all$kind == "line" & all$y != all$yend
  all$y[is_upright] <- ends[1]
  all$yend[is_upright] <- ends[2]
  all <- all[pmax(all$y, all$yend) >= ends[1] & pmin(all$y, all$yend) <= ends[2], ]
  all[c("y", "yend")] <- lapply(all[c("y", "yend")], clamped, ends)
  panel[c("side", "marks")] <- list(side, all)
  panel
}

# Gives the symbols `pch` in turn to the styles of the key that have a point.
with_symbols <- function(chart, pch) {
  styles <- setdiff(names(chart$styles), c("bar", "pale_bar"))
  styles <- styles[!is.na(chart_styles[styles, "shape"])]
  chart$symbols[styles] <- as.list(rep_len(pch, length(styles)))
  chart
}

# The colours `col` are taken in turn, unless the chart has a scale, which then runs through them.
given_colours <- function(chart, col) {
  if (is.null(chart$ramp)) rep_len(col, length(chart$colours)) else shades(col, chart$ramp)
}

adjusted_chart <- function(chart, main, sub, xlab, ylab, ylim, col, pch) {
  check_range(ylim, "ylim")
  if (!is.null(main)) chart$title <- paste(main, collapse = " ")
  if (!is.null(sub)) chart$subtitle <- paste(sub, collapse = " ")
  if (!is.null(col)) chart$colours[] <- given_colours(chart, col)
  if (length(pch) > 0) chart <- with_symbols(chart, pch)
  if (!is.null(xlab)) {
    titles <- as.character(rep_len(xlab, length(chart$panels)))
    chart$panels <- Map(`[[<-`, chart$panels, "title", titles)
  }
  if (!is.null(ylab)) {
    chart$side_title <- paste(ylab, collapse = " ")
    for (i in seq_along(chart$panels)) chart$panels[[i]]$side$title <- NULL
  }
  if (!is.null(ylim)) chart$panels <- lapply(chart$panels, cropped_panel, ylim)
  chart
}
