# A chart describes a figure without drawing it, so that plot() and autoplot() show the same thing.
#
# A chart is a list with a `title`, a `caption`, its `panels`, and a key of `colours` and `styles`.
# Its `symbols` give the point of each style. The key shows the colours that `models` has labels
# for, which come first. If the colours are shades of a scale, `ramp` gives their places in it.
# A panel has an axis of values along its foot, and a data frame of `marks`. On a logarithmic axis,
# the marks' positions are logarithms to base 10.

ink <- "#222222"
stripe_colour <- "#F2F2F2"

chart_style <- function(shape, line, opacity = 1) {
  data.frame(shape = as.integer(shape), line = line, opacity = opacity)
}

# How each kind of mark looks. Most are named after the status that they show.
chart_styles <- rbind(
  ok = chart_style(19, "solid"),
  weak = chart_style(1, "solid"),
  boundary = chart_style(2, "solid"),
  fixed = chart_style(15, "blank"),
  unchecked = chart_style(5, "solid"),
  unbounded = chart_style(NA, "42"),
  inadequate = chart_style(4, "11", 0.65),
  confounded = chart_style(8, "11", 0.65),
  unconverged = chart_style(6, "solid"),
  bar = chart_style(15, "blank"),
  pale_bar = chart_style(15, "blank", 0.35),
  value = chart_style(NA, "solid"),
  threshold = chart_style(NA, "22"),
  significant = chart_style(19, "blank"),
  not_significant = chart_style(1, "blank"),
  critical = chart_style(3, "blank"),
  shift = chart_style(19, "blank"),
  weak_shift = chart_style(1, "blank")
)

# The `kind` of a mark is "point", "line", "arrow", "bar", "patch" or "text". A patch is a bar that
# lies over the lines. All but a point and a text run from (x, y) to (xend, yend). A mark without a
# `model` is drawn in ink. The `label` of an arrow is written beside it if there is room. The
# `weight` of a line or a point scales its width.
marks <- function(kind, x, y, xend = x, yend = y, model = NA_character_, style = "value",
                  label = "", weight = 1) {
  if (length(x) == 0 || length(y) == 0) return(NULL)
  all <- data.frame(kind, x, y, xend, yend, model, style, label, weight, row.names = NULL)
  all[is.finite(all$x) & is.finite(all$xend), ]
}

# `side` describes the upright axis: its `limits`, its `ticks`, and the `lines` of text that its
# height must have room for. Its `direction` is 1 if it counts upwards, and -1 if it numbers rows
# from the top. Its labels are on the right if it `is_right`. `title` has an element for each line
# of the label under the panel.
panel <- function(title, axis, side, ...) {
  list(title = title[nzchar(title)], axis = axis, side = side, marks = rbind(...))
}

model_colours <- function(models) {
  colours <- built_in_models[match(models, row.names(built_in_models)), "colour"]
  stats::setNames(replace(colours, is.na(colours), built_in_models["bd", "colour"]), models)
}

keyed_colours <- function(chart) {
  chart$colours[seq_along(chart$models)]
}

# Returns the shades at some places, from 0 to 1, of a scale that runs through the colours.
shades <- function(colours, places) {
  grDevices::rgb(grDevices::colorRamp(colours, space = "Lab")(places), maxColorValue = 255)
}

# `meanings` names the styles that the key explains. The key has only what the panels show.
chart <- function(title, caption, panels, meanings = character()) {
  shown <- do.call(rbind, lapply(panels, `[[`, "marks"))
  models <- ordered_models(as.character(stats::na.omit(shown$model)))
  list(
    title = title, caption = paste(caption, collapse = " "), panels = unname(panels),
    colours = model_colours(models), models = model_titles(models),
    styles = meanings[names(meanings) %in% shown$style],
    symbols = stats::setNames(as.list(chart_styles$shape), row.names(chart_styles))
  )
}

# A result without any numbers has no panels, and its caption gives the reason.
refusal_chart <- function(rows) {
  reason <- shortened(remarks_of(rows)[[1]][1], 600)
  chart(chart_title(rows), c("There are no results to draw. The first note says:", reason), list())
}
