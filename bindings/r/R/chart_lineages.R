# The charts of the results of shifts() and traits().

# The colours are those of the library's own figures. They grow steadily lighter, so their order is
# plain to colour-blind readers and in grey print.
rate_palette <- c("#10106E", "#5E1CA0", "#B0308C", "#E86854", "#FAB628")
rate_shades <- 41

# The scale spans at least this ratio of rates, so that small differences look small.
least_rate_ratio <- 8

rate_names <- c(lambda = "speciation", mu = "extinction", net = "net diversification")

# These are the colours of Okabe and Ito.
state_palette <- c(
  "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#222222", "#F0E442"
)
uncertain_colour <- "#BBBBBB"

# A branch has the colour of a state if that state's probability reaches this.
state_shown_at <- 0.8

# The bar at a node takes this share of the axis of ages.
state_bar_width <- 0.035

# Returns the axis along which rates are coloured. It is logarithmic unless the rates may be 0 or
# less, and then it spans at least twice the typical speciation rate.
rate_axis <- function(branches, rate) {
  values <- branches[[rate]]
  is_log <- rate != "net" && all(values > 0)
  ends <- range(if (is_log) log10(values) else values)
  least <- if (is_log) log10(least_rate_ratio) else 2 * stats::median(branches$lambda)
  ends <- mean(ends) + c(-0.5, 0.5) * max(diff(ends), least)
  if (!is_log && rate != "net") ends <- ends - min(0, ends[1])
  list(limits = ends, is_log = is_log)
}

# The table of branches has no row for the root. Its `crown_age` may be that of a pooled sample.
shift_nodes <- function(branches) {
  data.frame(
    parent = c(NA, match(branches$parent, c(0, branches$node))),
    age = c(branches$age[1] + branches$length[1], branches$age),
    tips = c(branches$tree_tips[1], branches$tips), branch = c("", branches$branch)
  )
}

# Returns all the branches or all the nodes of a result's one tree, whichever rows were selected.
tree_rows <- function(x, kind) {
  rows <- plain_rows(if (is.null(attr(x, "tables"))) whole_table(x, kind) else table_of(x, kind))
  if (!all(rows$parent %in% c(NA, 0, rows$node))) {
    fail("These rows are only a part of their tree. Plot the whole result.")
  }
  rows[order(rows$node), ]
}

# Returns the verdict on a result's first tree, which the table `kind` holds.
verdict_caption <- function(x, kind) {
  if (!has_table(x, kind)) return(NULL)
  verdicts <- stats::na.omit(text_column(whole_table(x, kind), "verdict"))
  if (length(verdicts) > 0) encodeString(verdicts[1])
}

# Labels as many shifts as there is room for, and those of the larger clades first.
shift_ticks <- function(shifts, tips, height) {
  shifts <- shifts[order(-shifts$tips), ]
  labels <- sprintf("%s, jump %s", counted(shifts$tips, "tip"), number_text(shifts$jump_ratio, 2))
  spaced_ticks(stats::setNames(shifts$y, labels), 1.5 * tips / lines_beside_tree(height))
}

rate_chart <- function(x, rate, named, height, request) {
  branches <- tree_rows(x, "branches")
  nodes <- shift_nodes(branches)
  nodes$y <- node_heights(nodes)
  scale <- rate_axis(branches, rate)
  steps <- rescaled(axis_position(scale, branches[[rate]]), scale$limits, c(1, rate_shades))
  nodes$colour <- c(NA, paste("shade", round(steps)))
  branches$y <- nodes$y[-1]
  shifts <- branches[!is.na(branches$support), ]
  axis <- age_axis(nodes, request)
  is_named <- nodes$tips[1] <= named_limit(named, lines_beside_tree(height))
  ticks <- if (is_named) tip_ticks(nodes) else shift_ticks(shifts, nodes$tips[1], height)
  is_weak <- has_table(x, "shifts") &&
    isTRUE(whole_table(x, "shifts")$differ[1] < differ_claimed_at)
  points <- marks(
    "point", visible_position(axis, shifts$age + shifts$length / 2), shifts$y,
    style = if (is_weak) "weak_shift" else "shift",
    weight = ifelse(is_named | shifts$y %in% ticks, 1, 0.5)
  )
  caption <- c(
    sprintf("Colours show the mean rate of %s along each branch.", rate_names[[rate]]),
    unit_sentence(branches),
    if (!is_named && nrow(shifts) > 0) {
      c(
        "Each large dot has a label level with it. Its jump divides the speciation rate just after",
        "the shift by that just before it."
      )
    },
    verdict_caption(x, "shifts")
  )
  meanings <- c(shift = "shift", weak_shift = "weak shift: rates may not differ")
  tree <- tree_panel(nodes, branches, axis, ticks, height, points)
  with_rate_key(chart(chart_title(branches), caption, list(tree), meanings), scale)
}

# The key shows the two ends of the scale, and some shades that are evenly spaced between them.
with_rate_key <- function(chart, scale) {
  keyed <- seq(0, 1, length.out = 5)
  rates <- rescaled(keyed, c(0, 1), scale$limits)
  labels <- number_text(if (scale$is_log) 10^rates else rates, 2)
  names <- c(paste("key", seq_along(keyed)), paste("shade", seq_len(rate_shades)))
  chart$ramp <- c(keyed, seq(0, 1, length.out = rate_shades))
  with_colours(chart, stats::setNames(shades(rate_palette, chart$ramp), names), labels)
}

# Shows for each of several trees the probability that its rates differ between lineages.
differ_chart <- function(x, most_named) {
  rows <- plain_rows(whole_table(x, "shifts"))
  rows <- rows[!duplicated(tree_numbers(rows)), ]
  rows$model <- ""
  rows <- with_bands(rows, most_named)
  axis <- value_axis(c(0, 1))
  side <- band_side(rows)
  if (!rows$is_named[1]) {
    side[c("ticks", "title", "is_crowded")] <- list(numeric(), "trees", nrow(rows) > 250)
  }
  style <- ifelse(rows$differ >= differ_claimed_at, "significant", "not_significant")
  probabilities <- panel(
    "probability that rates differ between lineages", axis, side,
    marks("line", differ_claimed_at, side$limits[1], yend = side$limits[2], style = "threshold"),
    marks("point", rows$differ, row_heights(rows, rows$differ), style = style),
    empty_band_marks(rows, axis, !is.na(rows$differ))
  )
  caption <- c(
    if (rows$is_crowded[1]) "The trees are sorted by that probability.",
    "Select the rows of one tree to see it coloured by rate.", refusal_caption(rows)
  )
  meanings <- c(
    significant = "rates differ", not_significant = "not shown to differ",
    threshold = paste("probability", differ_claimed_at)
  )
  chart(chart_title(rows), caption, list(probabilities), meanings)
}

# Returns the names of states as the marks and the key have them, which no model has.
state_labels <- function(states) {
  paste("state", encodeString(states))
}

# A state keeps its colour, whichever rows were selected.
state_colours <- function(x) {
  all <- c(attr(x, "tables")$states$state, as.character(x$state))
  labels <- state_labels(unique(all[!is.na(all)]))
  stats::setNames(rep_len(state_palette, length(labels)), labels)
}

# The rates of change between states are drawn only if the rows hold nothing else.
state_chart <- function(x, most_named, request) {
  rows <- plain_rows(x)
  rows$model <- state_labels(rows$state)
  is_change <- startsWith(rows$parameter, "q_to_") %in% TRUE
  if (!all(is_change | is.na(rows$parameter))) rows <- rows[!is_change, ]
  # A refused tree has one row, of no state. It gets an empty band in each panel.
  is_refused <- is.na(rows$state)
  parameters <- unique(rows$parameter[!is_refused])
  rows <- rows[rep(seq_len(nrow(rows)), ifelse(is_refused, length(parameters), 1)), ]
  rows[is.na(rows$state), c("model", "parameter")] <- list(
    rows$model[!is.na(rows$state)][1], rep(parameters, sum(is_refused))
  )
  caption <- c(
    if (!all(is.na(rows$lower))) {
      sprintf("Points are estimates, and lines are %ss.", interval_name(attr(x, "level")))
    },
    if (max(tree_numbers(rows)) == 1) verdict_caption(x, "states")
  )
  drawn <- interval_chart(rows, caption, most_named, request)
  drawn$panels <- lapply(drawn$panels, with_equal_rates_line)
  with_state_key(drawn, state_colours(x)[names(drawn$colours)])
}

# A ratio of 1 is that of equal rates.
with_equal_rates_line <- function(panel) {
  if (panel$title[1] != "lambda_ratio") return(panel)
  ends <- panel$side$limits
  x <- visible_position(panel$axis, 1)
  panel$marks <- rbind(marks("line", x, ends[1], x, ends[2], style = "threshold"), panel$marks)
  panel
}

with_state_key <- function(chart, colours) {
  with_colours(chart, colours, shortened(names(colours), 40))
}

# Returns a bar at each inner node, which the states share by their probabilities.
state_bars <- function(rows, nodes, axis, height) {
  at <- match(rows$node, nodes$node)
  width <- state_bar_width * diff(axis$ends)
  half <- min(0.4, 0.22 * nodes$tips[1] / lines_beside_tree(height))
  left <- replace(visible_position(axis, rows$age), !at %in% nodes$parent, NA) + width / 2
  end <- stats::ave(rows$probability, at, FUN = cumsum)
  ends <- lapply(list(end - rows$probability, end), function(share) {
    axis_position(axis, left - width * share)
  })
  y <- nodes$y[at]
  bars <- marks("patch", ends[[1]], y - half, ends[[2]], y + half, state_labels(rows$state), "bar")
  bars[abs(bars$xend - bars$x) > 0.01 * width, ]
}

ancestor_chart <- function(x, named, height, request) {
  require_one_tree(x)
  rows <- tree_rows(x, "nodes")
  nodes <- rows[order(rows$node, -rows$probability), ]
  nodes <- nodes[!duplicated(nodes$node), ]
  nodes$parent <- match(nodes$parent, nodes$node)
  nodes$y <- node_heights(nodes)
  is_known <- (nodes$probability >= state_shown_at) %in% TRUE
  nodes$colour <- ifelse(is_known, state_labels(nodes$state), "uncertain")
  axis <- age_axis(nodes, request)
  tips <- nodes$tips[1]
  ticks <- if (tips <= named_limit(named, lines_beside_tree(height))) tip_ticks(nodes)
  has_bars <- tips <= 3 * lines_beside_tree(height)
  bars <- if (has_bars) state_bars(rows, nodes, axis, height)
  caption <- c(
    "A branch has the colour of its state at its young end, if the probability of that state is",
    sprintf("%g or more.", state_shown_at),
    if (has_bars) "The bar at each split shows the probability of each state."
  )
  tree <- tree_panel(nodes, rows, axis, c(numeric(), ticks), height, bars)
  colours <- c(state_colours(x), if (!all(is_known[-1])) c(uncertain = uncertain_colour))
  with_state_key(chart(chart_title(rows), caption, list(tree)), colours)
}

# Takes the arguments of result_chart(), but a `rate` in place of a model.
lineage_chart <- function(x, rate = "lambda", named = NULL, height = 7, request = axis_request()) {
  most_named <- named_limit(named, 3 * height)
  force(request)
  x <- drawable_rows(x)
  require_whole(x)
  if (all(x$status %in% refusals)) return(refusal_chart(plain_rows(x)))
  if (table_kind(x) == "nodes") return(ancestor_chart(x, named, height, request))
  if (table_kind(x) == "states") {
    require_one_unit(x)
    return(state_chart(x, most_named, request))
  }
  if (!is.character(rate) || length(rate) != 1 || !rate %in% names(rate_names)) {
    fail("`rate` must be \"lambda\", \"mu\" or \"net\".")
  }
  if (max(tree_numbers(x)) > 1) return(differ_chart(x, most_named))
  rate_chart(x, rate, named, height, request)
}
