steady <- shifts(small, samples = 50, fix = c(trend = 0))
three <- list(cats = small, odd = crooked_text, dogs = stretched(2)[[2]])
sizes <- c(A = "big", B = "big", C = "small", D = NA, E = "small", F = "small", G = "big")
shown <- suppressWarnings(list(
  found = found, steady = steady, states = habitats, nodes = table_of(habitats, "nodes"),
  several = shifts(three, samples = 50), several_states = traits(three, sizes, method = "mle"),
  refused = shifts(crooked_text)
))

tree_marks <- function(x, ...) {
  lineage_chart(x, ...)$panels[[1]]$marks
}

# Returns the numbers of the shades that the branches have.
shades_of <- function(x, ...) {
  drawn <- tree_marks(x, ...)
  as.integer(sub("shade ", "", drawn$model[drawn$kind == "line"]))
}

test_that("no text of a plot or a ggplot overlaps or leaves the page", {
  draws <- list(plot)
  if (requireNamespace("ggplot2", quietly = TRUE)) {
    draws <- c(draws, function(x) print(ggplot2::autoplot(x)))
  }
  for (name in names(shown)) {
    for (draw in draws) {
      misplaced <- misplaced_text(function() expect_silent(draw(shown[[name]])), c(6, 5))
      expect_identical(misplaced, character(), info = name)
    }
  }
})

test_that("the tree has each branch at its ages, with the tips on lines of their own", {
  lines <- subset(tree_marks(steady), kind == "line" & y == yend)
  branches <- table_of(steady, "branches")
  expect_equal(lines$xend, branches$age)
  expect_equal(lines$x - lines$xend, branches$length)
  expect_setequal(lines$y[branches$tips == 1], -(1:7))
  text <- drawn_text(function() plot(steady))
  tips <- intersect(text$text[order(-text$top)], LETTERS)
  expect_identical(tips, branches$branch[match(-(1:7), replace(lines$y, branches$tips > 1, NA))])
  expect_identical(tips[1:3], c("E", "F", "G"))
})

test_that("a fast clade has other shades and a dot, but small differences look small", {
  expect_gt(diff(range(shades_of(found))), 0.6 * rate_shades)
  expect_lt(diff(range(shades_of(steady))), 0.25 * rate_shades)
  dots <- subset(tree_marks(found), kind == "point")
  expect_identical(dots$style, rep("shift", nrow(found)))
  expect_true(all(sort(dots$x) >= sort(found$age)))
  label <- sprintf("%d tips, jump %s", found$tips[1], number_text(found$jump_ratio[1], 2))
  expect_true(label %in% drawn_text(function() plot(found))$text)
  found$differ <- 0.8
  expect_true(all(subset(tree_marks(found), kind == "point")$style == "weak_shift"))
})

test_that("any table of shifts draws the whole tree, and the rate and the colours can be chosen", {
  tips <- subset(table_of(found, "tips"), parameter == "mu")
  expect_identical(lineage_chart(tips), lineage_chart(found))
  expect_identical(lineage_chart(table_of(found, "branches")[1:3, ]), lineage_chart(found))
  expect_false(identical(shades_of(found, "mu"), shades_of(found, "net")))
  grey <- adjusted_chart(lineage_chart(found), NULL, NULL, NULL, NULL, NULL, c("white", 1), NULL)
  ends <- grDevices::col2rgb(unname(keyed_colours(grey)[c(1, 5)]))
  expect_equal(colMeans(ends), c(255, 0), tolerance = 0.01)
  expect_error(lineage_chart(found, "K"), "`rate` must be")
  expect_error(lineage_chart(rbind(found)), "rbind")
})

test_that("the states have their estimates as points, and the nodes their probabilities as bars", {
  points <- subset(tree_marks(habitats), kind == "point")
  expect_identical(points$x, subset(habitats, parameter == "lambda")$estimate)
  nodes <- table_of(traits(small, sizes, samples = 50), "nodes")
  bars <- subset(tree_marks(nodes), kind == "patch")
  inner <- subset(nodes, tips > 1 & probability > 0.01)
  expect_equal((bars$x - bars$xend) / (state_bar_width * 8), inner$probability)
  expect_identical(bars$model, paste("state", inner$state))
  expect_error(lineage_chart(rbind(nodes, nodes)), "several trees")
})
