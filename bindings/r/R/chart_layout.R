# Where the parts of a chart go on one of R's graphics devices. All lengths are in inches, from the
# foot and the left edge of the figure.

# Returns the sizes of text for a character expansion: the height of a `line`, and a function that
# gives the `width` of strings.
lettering <- function(cex) {
  list(
    cex = cex, line = 1.25 * cex * graphics::par("cex") * graphics::par("ps") / 72,
    width = function(text, font = 1) graphics::strwidth(text, "inches", cex = cex, font = font)
  )
}

# Returns a data frame with the label, the column and the row of each entry of the key.
key_layout <- function(chart, width, type) {
  colours <- keyed_colours(chart)
  entries <- data.frame(
    label = c(chart$models, unname(chart$styles)),
    colour = c(unname(colours), rep(ink, length(chart$styles))),
    style = c(rep("bar", length(colours)), names(chart$styles))
  )
  sizes <- type$width(entries$label) + 3 * type$line
  entries$x <- entries$row <- numeric(nrow(entries))
  for (i in seq_len(nrow(entries))[-1]) {
    x <- entries$x[i - 1] + sizes[i - 1]
    starts_row <- x + sizes[i] > width + type$line || i == length(colours) + 1
    entries$row[i] <- entries$row[i - 1] + starts_row
    entries$x[i] <- if (starts_row) 0 else x
  }
  entries
}

# Returns the labels of an upright axis, shortened to about a third of the page's `width`.
side_labels <- function(side, width, type) {
  labels <- as.character(names(side$ticks))
  most <- max(0, nchar(labels))
  while (most > 5 && max(type$width(shortened(labels, most))) > 0.35 * width) {
    most <- min(most - 1, 80)
  }
  shortened(labels, most)
}

side_margin <- function(side, width, is_first, type) {
  has_title <- is_first && !is.null(side$title)
  max(0, type$width(side_labels(side, width, type))) + (0.5 + 1.3 * has_title) * type$line
}

# Places one row of panels across the page. Panels that share an upright axis label it once.
place_across <- function(panels, left, width, first_margin, type) {
  for (i in seq_along(panels)) {
    side <- panels[[i]]$side
    is_labelled <- i == 1 || !side$is_shared
    labels <- if (is_labelled) side_labels(side, width, type) else character()
    has_title <- i == 1 && !is.null(side$title)
    margin <- if (i == 1) first_margin else is_labelled * side_margin(side, width, FALSE, type)
    panels[[i]][c("labels", "has_side_title", "margin")] <- list(labels, has_title, margin)
  }
  gap <- type$line
  each <- (width - sum(vapply(panels, `[[`, 0, "margin"))) / length(panels) - gap
  for (i in seq_along(panels)) {
    margin <- panels[[i]]$margin
    panels[[i]]$x <- left + c(0, each) + if (isTRUE(panels[[i]]$side$is_right)) gap / 2 else margin
    panels[[i]]$title <- title_lines(panels[[i]]$title, max(each, gap) + gap / 2, type$width)
    left <- left + margin + each + gap
  }
  panels
}

# Places the panels in `count` rows, which fill the `area`. The result's `room` is above 1 if every
# panel is large enough, and the more so the better their shapes suit them.
place_panels <- function(panels, count, area, type) {
  row_of <- sort(rep_len(seq_len(count), length(panels)))
  width <- diff(area$x)
  margin <- max(vapply(panels, function(panel) side_margin(panel$side, width, TRUE, type), 0))
  rows <- lapply(split(panels, row_of), place_across, area$x[1], width, margin, type)
  most <- function(measure) vapply(rows, function(row) max(vapply(row, measure, 0)), 0)
  feet <- (2.1 + most(function(panel) length(panel$title))) * type$line
  needs <- most(function(panel) max(2, panel$side$lines)) * type$line
  heights <- needs * (diff(area$y) - sum(feet)) / sum(needs)
  tops <- area$y[2] - cumsum(c(0, heights + feet))
  placed <- Map(
    function(panel, row) c(panel, list(y = tops[row] - c(heights[row], 0))),
    unlist(unname(rows), recursive = FALSE), row_of
  )
  wide <- -max(most(function(panel) -diff(panel$x))) / (5.5 * type$line)
  tall <- heights[[1]] / needs[[1]]
  comfort <- min(wide / 3, tall) * if (length(panels) %% count == 0) 1 else 0.7
  room <- if (min(wide, tall) < 1) min(wide, tall) else 1 + comfort
  list(panels = placed, room = room)
}

layout_with <- function(chart, size, type) {
  edge <- 0.6 * type$line
  width <- size[1] - 2 * edge
  title <- wrap_text(chart$title, width, function(text) type$width(text, font = 2))
  caption <- unlist(lapply(c(chart$caption, chart$subtitle), wrap_text, width, type$width))
  key <- key_layout(chart, width, type)
  foot <- edge + (length(caption) + 0.3 + max(0, key$row + 1)) * type$line
  top <- size[2] - edge - (length(title) + 0.5) * type$line
  side_title <- unlist(lapply(chart$side_title, wrap_text, max(top - foot, edge), type$width))
  indent <- if (length(side_title) > 0) (length(side_title) + 0.3) * type$line else 0
  area <- list(x = edge + c(indent, width), y = c(foot, top))
  best <- list(room = if (length(chart$panels) == 0) top / foot else -Inf)
  for (count in seq_along(chart$panels)) {
    tried <- place_panels(chart$panels, count, area, type)
    if (tried$room > best$room) best <- tried
  }
  c(best, list(
    type = type, edge = edge, area = area, title = title, side_title = side_title,
    caption = caption, key = key
  ))
}

# Returns the layout with the largest text that leaves room for every panel, and that keeps the key
# and the caption to about a quarter of the page.
chart_layout <- function(chart, size) {
  for (cex in c(0.8, 0.7, 0.6, 0.5)) {
    layout <- layout_with(chart, size, lettering(cex))
    if (layout$room >= 1 && (layout$area$y[1] < 0.25 * size[2] || cex <= 0.6)) break
  }
  if (layout$room <= 0.1) {
    fail("The plot does not fit. Open a larger device, or choose fewer models with `model`.")
  }
  layout
}
