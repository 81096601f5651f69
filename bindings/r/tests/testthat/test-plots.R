families <- simulate("ddd", 60, at = c(lambda = 0.8, mu = 0.1, K = 40), seed = 1)
names(families) <- paste0("A_family_whose_name_goes_on_for_far_too_long_", seq_along(families))
few <- c(unclass(families)[1:4], crooked = crooked_text)
shown <- c(results, suppressWarnings(list(
  all_models = estimate(example_file, c("bd", "tdbd", "ddd", "pbd")),
  few = estimate(few, method = "nn"), many = estimate(families, method = "nn"),
  few_compared = compare(few), many_compared = compare(families, replicates = 0),
  few_resampled = bootstrap(few, method = "nn", replicates = 10, seed = 1),
  tests = rbind(results$lrtest, results$lrtest)
)))
sizes <- list(c(7, 7), c(7, 4), c(4, 6))

marks_of <- function(x, panel = 1, ...) {
  result_chart(x, ...)$panels[[panel]]$marks
}

test_that("no text of a plot overlaps or leaves the page", {
  for (name in names(shown)) {
    for (size in sizes) {
      misplaced <- misplaced_text(function() plot(shown[[name]]), size)
      expect_identical(misplaced, character(), info = toString(c(name, size)))
    }
  }
})

test_that("no text of a ggplot overlaps or leaves the page", {
  skip_if_not_installed("ggplot2", "3.4.0")
  for (name in names(shown)) {
    for (size in sizes) {
      draw <- function() expect_silent(print(ggplot2::autoplot(shown[[name]])))
      expect_identical(misplaced_text(draw, size), character(), info = toString(c(name, size)))
    }
  }
})

test_that("a ggplot has the estimates as its points, in the colours of their models", {
  skip_if_not_installed("ggplot2", "3.4.0")
  rows <- subset(results$estimate, parameter == "lambda" & model != "tdbd")
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  layers <- ggplot2::ggplot_build(ggplot2::autoplot(rows))$data
  points <- Find(function(layer) "shape" %in% names(layer), layers)
  expect_identical(points$x, rows$estimate)
  expect_identical(points$colour, c("#0072B2", "#009E73"))
  expect_error(ggplot2::autoplot(rows, size = 7), "`size` must be")
})

test_that("a plot leaves the graphical parameters as they were, and takes one place in a grid", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  graphics::par(mar = 1:4)
  before <- graphics::par(no.readonly = TRUE)
  for (result in results) {
    expect_identical(expect_invisible(plot(result, family = "serif")), result)
    expect_equal(graphics::par(no.readonly = TRUE), before)
  }
  graphics::par(mfrow = c(1, 2))
  plot(results$compare)
  expect_identical(graphics::par("mfg"), c(1L, 1L, 1L, 2L))
})

test_that("labels have the unit, and the key has only the statuses that are drawn", {
  rows <- results$estimate
  rows$status <- ifelse(rows$model == "bd", "inadequate", "ok")
  text <- drawn_text(function() plot(rows, main = "Whales"), c(10, 7))$text
  expect_true(all(c("Whales", "lambda (per lineage per Myr)", "K (species)") %in% text))
  expect_identical(grep(": ", text, value = TRUE), unname(status_meanings[c("ok", "inadequate")]))
  drawn <- marks_of(rows)
  expect_identical(drawn$style == "inadequate", drawn$model == "bd")
})

test_that("an unbounded K is an arrow from its lower bound, without a point", {
  limit <- subset(estimate(small, "ddd"), parameter == "K")
  drawn <- marks_of(limit)
  expect_identical(drawn$kind, "arrow")
  expect_equal(10^drawn$x, limit$lower)
})

test_that("a parameter without numbers has no panel", {
  rows <- results$estimate
  rows[rows$model == "ddd", c("estimate", "lower", "upper")] <- NA
  rows$status[rows$model == "ddd"] <- "out_of_range"
  titles <- vapply(result_chart(rows)$panels, function(panel) panel$title[1], "")
  expect_identical(titles, c("lambda", "mu", "alpha"))
})

test_that("a derived quantity is drawn if it is selected", {
  net <- subset(results$estimate, parameter == "net" & model == "ddd")
  expect_identical(subset(marks_of(net), kind == "point")$x, net$estimate)
})

test_that("bars show the probabilities, and histograms hold every replicate", {
  bars <- marks_of(results$compare)
  expect_equal(bars$xend - bars$x, results$compare$probability)
  expect_identical(bars$style == "bar", results$compare$status == "ok")
  drawn <- marks_of(results$bootstrap)
  row <- results$bootstrap[1, ]
  expect_identical(sum(drawn$yend[drawn$kind == "bar"]), 30)
  expect_identical(drawn$x[drawn$kind == "line"], c(row$estimate, row$lower, row$upper))
  test <- results$lrtest
  for (panel in 1:2) {
    drawn <- marks_of(test, panel)
    expect_identical(sum(drawn$yend[drawn$kind == "bar"]), 19)
    expect_identical(drawn$x[drawn$kind == "line"], c(test$critical, test$statistic))
  }
})

test_that("trees are named if there is room for them, or if that is asked for", {
  names_in <- function(size, ...) {
    sum(startsWith(drawn_text(function() plot(shown$many_compared, ...), size)$text, "A_fam"))
  }
  expect_identical(names_in(c(7, 7)), 0L)
  expect_gte(names_in(c(10, 21)), 60)
  expect_gt(names_in(c(10, 12), named = TRUE), 0)
  expect_error(names_in(c(7, 7), named = "yes"), "TRUE or FALSE")
  expect_error(names_in(c(7, 7), xlim = c(2, 2)), "`xlim` must be")
  expect_error(names_in(c(7, 7), model = "yule"), "no such model")
  expect_error(names_in(c(0.5, 0.5)), "larger device")
})

test_that("a tree is labelled by its name, unless its file's name says more", {
  rows <- results$lrtest[c(1, 1, 1), ]
  rows$file <- c("runs/cats.tree", "runs/dogs.nwk.gz", "runs/3.nwk")
  rows$name <- c("TREE1", NA, "bears")
  expect_identical(short_tree_labels(rows), c("cats", "dogs", "bears"))
})

test_that("the plot of a network has its key, and takes the user's labels", {
  network <- tiny_network("bd", count = 200, seed = 1)
  draw <- function() plot(network, main = "Losses", xlab = "pass")
  expect_true(all(c("training", "validation", "Losses", "pass") %in% drawn_text(draw)$text))
  expect_identical(misplaced_text(draw, c(7, 4)), character())
})

test_that("a plot passes over rows of NA, and says so if no row is left", {
  for (result in results) {
    padded <- result[c(NA, seq_len(nrow(result)), NA), ]
    expect_identical(drawn_text(function() plot(padded)), drawn_text(function() plot(result)))
    expect_identical(result_chart(padded), result_chart(result))
    expect_error(plot(result[0, ]), "no rows to plot")
    expect_error(plot(result[NA_integer_, ]), "no rows to plot")
  }
})

test_that("the key says that an unconverged estimate may not be the maximum", {
  for (rows in results[c("estimate", "bootstrap")]) {
    rows$status <- "unconverged"
    expect_false(any(grepl("do not report", result_chart(rows)$styles)))
    expect_match(result_chart(rbind(rows, rows))$styles, "may not be the maximum")
  }
})

test_that("the lower bound of a named tree is written by its arrow if there is room", {
  limits <- subset(estimate(stretched(40), "ddd", method = "nn"), parameter == "K")
  limits$status <- "unbounded"
  limits$lower <- 102.7 + 0:39
  draws <- list(plot)
  if (requireNamespace("ggplot2", quietly = TRUE)) {
    draws <- c(draws, function(...) print(ggplot2::autoplot(...)))
  }
  for (draw in draws) {
    bounds <- function(rows, size, ...) {
      expect_identical(misplaced_text(function() draw(rows, ...), size), character())
      grep("at least", drawn_text(function() draw(rows, ...), size)$text, value = TRUE)
    }
    expect_identical(bounds(limits[1, ], c(7, 4)), "at least 103")
    expect_identical(bounds(limits[1:12, ], c(4, 6)), paste("at least", 103:114))
    expect_length(bounds(limits, c(7, 7)), 0)
    expect_length(bounds(limits, c(7, 3), named = TRUE), 0)
  }
})
