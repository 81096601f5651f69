# A panel that shows a tree, with its root on the left and a colour for each branch.
#
# A tree is a data frame of `nodes`, in which each node comes after its parent and the root is the
# first. Its columns are `parent` (a row), `age`, `tips`, `branch` and `colour` (a name of one).

# Returns the height of each node. The tips are at -1, -2 and so on from the top, with the smaller
# of two sister clades first. An inner node is halfway between its outer daughters.
node_heights <- function(nodes) {
  parent <- nodes$parent
  tips <- nodes$tips
  count <- nrow(nodes)
  sisters <- order(parent, tips, na.last = NA)
  before <- cumsum(as.double(tips[sisters])) - tips[sisters]
  above <- numeric(count) # the number of tips above each clade
  above[sisters] <- before - before[match(parent[sisters], parent[sisters])]
  for (node in seq_len(count)[-1]) above[node] <- above[node] + above[parent[node]]
  heights <- -above - 1
  lowest <- rep(Inf, count)
  highest <- rep(-Inf, count)
  for (node in rev(seq_len(count))) {
    if (is.finite(lowest[node])) heights[node] <- (lowest[node] + highest[node]) / 2
    if (node == 1) break
    lowest[parent[node]] <- min(lowest[parent[node]], heights[node])
    highest[parent[node]] <- max(highest[parent[node]], heights[node])
  }
  heights
}

# Returns the axis of ages. The present is on the right, unless the `request` has an `xlim`.
age_axis <- function(nodes, request) {
  xlim <- if (is.null(request$xlim)) c(nodes$age[1], 0) else request$xlim
  axis <- value_axis(xlim, FALSE, axis_request(xlim))
  axis$limits <- axis$ends + c(-0.02, 0.02) * diff(axis$ends)
  axis
}

# Each branch is an upright line from its parent, and then a line along the axis of ages. Lines are
# thinner where they are crowded, so those of large clades stay wide enough to follow.
branch_marks <- function(nodes, axis, height) {
  own <- nodes[-1, ]
  weight <- clamped(sqrt(15 * height * sqrt(own$tips) / nodes$tips[1]), c(0.2, 1.1))
  parents <- lapply(nodes[c("age", "y")], `[`, own$parent)
  start <- axis_position(axis, parents$age)
  end <- axis_position(axis, own$age)
  corner <- visible_position(axis, parents$age)
  rbind(
    marks("line", corner, parents$y, corner, own$y, own$colour, weight = weight),
    marks("line", replace(start, start == end, NA), own$y, end, own$y, own$colour, weight = weight)
  )
}

tip_ticks <- function(nodes) {
  tips <- nodes[!seq_len(nrow(nodes)) %in% nodes$parent, ]
  sort(stats::setNames(tips$y, encodeString(tips$branch)), decreasing = TRUE)
}

# Keeps the ticks, in their order of importance, that lie at least `gap` from those already kept.
spaced_ticks <- function(ticks, gap) {
  kept <- numeric()
  for (i in seq_along(ticks)) {
    if (all(abs(kept - ticks[i]) >= gap)) kept <- c(kept, ticks[i])
  }
  sort(kept, decreasing = TRUE)
}

# Returns how many lines of small text fit beside a tree, on a page of this height in inches.
lines_beside_tree <- function(height) {
  max(2, 7 * (height - 2))
}

# `nodes` has the heights `y` too. `ticks` label the side, and `...` holds further marks.
tree_panel <- function(nodes, rows, axis, ticks, height, ...) {
  tips <- nodes$tips[1]
  margin <- max(0.6, 0.015 * tips)
  side <- list(
    limits = c(-tips - margin, margin - 1), ticks = ticks, lines = max(6, 0.85 * length(ticks)),
    is_shared = FALSE, is_crowded = FALSE, is_right = TRUE, direction = -1
  )
  unit <- shared_unit(rows)
  title <- c("age", if (!is.na(unit)) paste0("(", unit, ")"))
  panel(title, axis, side, branch_marks(nodes, axis, height), ...)
}

# Gives a chart its own colours, named as its marks name them. The first ones have `labels`.
with_colours <- function(chart, colours, labels) {
  chart[c("colours", "models")] <- list(colours, labels)
  chart
}
