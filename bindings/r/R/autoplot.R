# autoplot() for the results of analyses. It draws a chart with ggplot2. R registers these methods
# when that package is loaded.

# ggplot2 neither wraps text nor arranges panels to suit a page. So this file estimates what fits,
# from the number of characters of small text in an inch.
characters_per_inch <- 16

wrapped <- function(parts, inches) {
  paste(title_lines(parts, max(8, inches * characters_per_inch)), collapse = "\n")
}

# Returns the size of the page in inches. Like ggsave(), it takes that of the open device.
page_size <- function(size) {
  if (is.null(size)) return(if (grDevices::dev.cur() > 1) grDevices::dev.size() else c(7, 7))
  if (!is.numeric(size) || length(size) != 2 || !all(is.finite(size) & size > 0)) {
    fail("`size` must be the width and the height of the page in inches, as in c(7, 4).")
  }
  size
}

# Returns where the key goes, how many panels stand `across` the page, and the size of each.
page_plan <- function(panels, size) {
  is_wide <- size[1] >= 6 && size[1] > 1.3 * size[2]
  side <- panels[[1]]$side
  letters <- min(max(0, nchar(names(side$ticks))), floor(0.3 * size[1] * characters_per_inch))
  room <- size - c(letters / characters_per_inch + 2.1 * is_wide, if (is_wide) 0.6 else 1.5)
  across <- seq_along(panels)
  widths <- room[1] / across - if (side$is_shared) 0.25 else 0.45
  heights <- room[2] / ceiling(length(panels) / across) - 0.45
  wanted_width <- if (side$is_shared) 0.9 else 1.5
  comfort <- pmin(widths / wanted_width, heights / (0.15 * max(2, side$lines)))
  best <- which.max(comfort * ifelse(length(panels) %% across == 0, 1, 0.7))
  list(
    key = if (is_wide) "right" else "bottom", across = best, letters = letters,
    width = widths[best], height = heights[best]
  )
}

# Maps aesthetics to the columns with the given names.
columns_aes <- function(...) {
  do.call(ggplot2::aes, lapply(list(...), as.name))
}

# Binds a data frame from each panel, with a column `panel` for the facets.
panel_data <- function(panels, extract) {
  titles <- vapply(panels, `[[`, "", "title")
  parts <- Map(function(panel, title) {
    part <- extract(panel)
    if (NROW(part) > 0) cbind(part, panel = factor(title, titles))
  }, panels, titles)
  do.call(rbind, parts)
}

# Returns the layers that draw the marks. They have no keys of their own.
mark_layers <- function(marks, is_crowded) {
  layer <- function(geom, kind, ..., fixed = list()) {
    own <- marks[marks$kind == kind, ]
    if (nrow(own) == 0) return(NULL)
    do.call(geom, c(list(columns_aes(...), own, show.legend = FALSE), fixed))
  }
  weight <- if (is_crowded) 0.2 else 0.6
  weights <- function(kind) marks$weight[marks$kind == kind]
  segments <- function(kind, ...) {
    layer(
      ggplot2::geom_segment, kind,
      x = "x", y = "y", xend = "xend", yend = "yend", colour = "model", linetype = "style",
      alpha = "style", fixed = list(linewidth = weight * weights(kind), ...)
    )
  }
  bars <- function(kind) {
    layer(
      ggplot2::geom_rect, kind,
      xmin = "x", ymin = "y", xmax = "xend", ymax = "yend", fill = "model", alpha = "style"
    )
  }
  list(
    bars("bar"),
    segments("line"),
    bars("patch"),
    segments("arrow", arrow = ggplot2::arrow(length = ggplot2::unit(2, "mm"), type = "closed")),
    layer(
      ggplot2::geom_point, "point",
      x = "x", y = "y", colour = "model", shape = "style", alpha = "style",
      fixed = list(
        size = weights("point") * if (is_crowded) 0.5 else 2,
        stroke = weights("point") * if (is_crowded) 0.25 else 0.7
      )
    ),
    layer(
      ggplot2::geom_text, "text",
      x = "x", y = "y", label = "label", fixed = list(size = 2.6, fontface = "italic", colour = ink)
    )
  )
}

# Returns the scales, and layers that draw nothing but give the key a sample of each entry.
key_layers <- function(chart, plan) {
  styles <- data.frame(x = NA_real_, style = row.names(chart_styles))
  models <- data.frame(x = NA_real_, model = c(names(chart$colours), NA_character_))
  sample <- function(geom, data, ...) geom(columns_aes(x = "x", y = "x", ...), data, na.rm = TRUE)
  style_scale <- function(scale, column) {
    scale(
      name = NULL, values = stats::setNames(chart_styles[[column]], styles$style),
      breaks = as.character(names(chart$styles)), labels = unname(chart$styles),
      guide = ggplot2::guide_legend(order = 2, ncol = 1)
    )
  }
  model_scale <- function(scale, guide) {
    scale(
      name = NULL, values = c(chart$colours, ink), breaks = names(keyed_colours(chart)),
      labels = chart$models, na.value = ink, guide = guide
    )
  }
  square <- list(shape = 22, size = 3.5, stroke = 0)
  across <- if (plan$key == "bottom" && !is.null(chart$ramp)) length(chart$models) else 1
  swatches <- ggplot2::guide_legend(order = 1, ncol = across, override.aes = square)
  list(
    sample(
      ggplot2::geom_segment, styles,
      xend = "x", yend = "x", linetype = "style", alpha = "style"
    ),
    sample(ggplot2::geom_point, styles, shape = "style", alpha = "style"),
    sample(ggplot2::geom_point, models, fill = "model"),
    style_scale(ggplot2::scale_shape_manual, "shape"),
    style_scale(ggplot2::scale_linetype_manual, "line"),
    style_scale(ggplot2::scale_alpha_manual, "opacity"),
    model_scale(ggplot2::scale_fill_manual, swatches),
    model_scale(ggplot2::scale_colour_manual, "none")
  )
}

# Facets share one scale, but only some panels are logarithmic. So the ticks for a facet are those
# of the panel whose limits are nearest to its own.
facet_ticks <- function(axes, ticks_of) {
  function(limits) {
    distances <- vapply(axes, function(axis) sum(abs(axis$limits - sort(limits))), 0)
    ticks_of(axes[[which.min(distances)]])
  }
}

axis_layers <- function(panels, plan) {
  corners <- panel_data(panels, function(panel) {
    data.frame(x = panel$axis$limits, y = panel$side$limits)
  })
  stripes <- panel_data(panels, function(panel) {
    data.frame(from = unname(panel$side$stripes) - 0.5, to = unname(panel$side$stripes) + 0.5)
  })
  is_shared <- panels[[1]]$side$is_shared
  is_reversed <- panels[[1]]$axis$is_reversed
  scale_x <- if (is_reversed) ggplot2::scale_x_reverse else ggplot2::scale_x_continuous
  list(
    ggplot2::geom_blank(columns_aes(x = "x", y = "y"), corners),
    if (!is.null(stripes)) {
      ggplot2::geom_rect(
        columns_aes(ymin = "from", ymax = "to"), stripes,
        xmin = -Inf, xmax = Inf, fill = "black", alpha = 0.05
      )
    },
    ggplot2::facet_wrap(
      "panel",
      ncol = plan$across, scales = if (is_shared) "free_x" else "free", strip.position = "bottom"
    ),
    scale_x(
      name = NULL, expand = c(0, 0),
      breaks = facet_ticks(lapply(panels, `[[`, "axis"), function(axis) {
        ticks <- axis_ticks(axis, min(6, max(2, plan$width %/% 0.5)))
        places <- rescaled(ticks, axis$limits, c(0, plan$width))
        ticks[spaced_labels(places, (nchar(names(ticks)) + 1.5) / characters_per_inch)]
      })
    ),
    ggplot2::scale_y_continuous(
      name = panels[[1]]$side$title, expand = c(0, 0),
      position = if (isTRUE(panels[[1]]$side$is_right)) "right" else "left",
      guide = ggplot2::guide_axis(check.overlap = TRUE),
      breaks = facet_ticks(lapply(panels, `[[`, "side"), function(side) {
        stats::setNames(side$ticks, shortened(as.character(names(side$ticks)), plan$letters))
      })
    )
  )
}

chart_theme <- function() {
  blank <- ggplot2::element_blank()
  ggplot2::theme_bw(base_size = 9) + ggplot2::theme(
    panel.grid.minor = blank, panel.grid.major.y = blank, strip.background = blank,
    strip.placement = "outside", strip.clip = "off", panel.spacing.x = ggplot2::unit(6, "mm"),
    plot.subtitle = ggplot2::element_text(size = 7), legend.margin = ggplot2::margin(0, 0, 0, 0),
    legend.key.height = ggplot2::unit(3, "mm"), legend.key.width = ggplot2::unit(6, "mm"),
    legend.text = ggplot2::element_text(size = 7), legend.box.spacing = ggplot2::unit(3, "mm"),
    legend.spacing.x = ggplot2::unit(1, "mm"), legend.justification = "right",
    strip.text = ggplot2::element_text(margin = ggplot2::margin(0, 0, 2, 0)),
    plot.title = ggplot2::element_text(size = 9, face = "bold"), plot.title.position = "plot",
    plot.caption = ggplot2::element_text(hjust = 0), plot.caption.position = "plot",
    plot.margin = ggplot2::margin(6, 15, 6, 6)
  )
}

chart_ggplot <- function(chart, size) {
  title <- wrapped(chart$title, 0.68 * size[1]) # The title's letters are wider.
  caption <- wrapped(chart$caption, size[1])
  plot <- ggplot2::ggplot() + chart_theme()
  panels <- chart$panels
  if (length(panels) == 0) {
    no_frame <- ggplot2::theme(panel.border = ggplot2::element_blank())
    return(plot + ggplot2::labs(title = title, subtitle = caption) + no_frame)
  }
  plan <- page_plan(panels, size)
  titles <- vapply(panels, function(panel) wrapped(panel$title, plan$width + 0.2), "")
  panels <- Map(`[[<-`, panels, "title", make.unique(titles, " #"))
  type <- list(line = 0.14, width = function(text) 0.8 * nchar(text) / characters_per_inch)
  marks <- panel_data(panels, function(panel) {
    labelled_marks(panel, pmax(0.01, c(plan$width, plan$height)), type)
  })
  marks <- mark_layers(marks, panels[[1]]$side$is_crowded)
  plot + axis_layers(panels, plan) + marks + key_layers(chart, plan) +
    ggplot2::labs(title = title, caption = caption) + ggplot2::theme(legend.position = plan$key)
}

autoplot_result <- function(object, model = NULL, named = NULL, xlim = NULL, size = NULL, ...) {
  size <- page_size(size)
  chart_ggplot(result_chart(object, model, named, size[2], axis_request(xlim)), size)
}

autoplot_shifts <- function(object, rate = "lambda", named = NULL, xlim = NULL, size = NULL, ...) {
  size <- page_size(size)
  chart_ggplot(lineage_chart(object, rate, named, size[2], axis_request(xlim)), size)
}

autoplot_traits <- function(object, named = NULL, xlim = NULL, size = NULL, ...) {
  autoplot_shifts(object, NULL, named, xlim, size)
}
