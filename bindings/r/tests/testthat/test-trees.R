test_that("every form of a tree gives the same numbers", {
  want <- estimate(small_text)$estimate
  file <- tempfile()
  writeLines(small_text, file)
  for (form in list(small, file, c(8, 6, 5, 4, 2, 1), c(1L, 2L, 4L, 5L, 6L, 8L), list(small))) {
    expect_identical(estimate(form)$estimate, want)
  }
  expect_identical(estimate(list(small, file, c(8, 6, 5, 4, 2, 1)))$estimate, rep(want, 3))
})

test_that("trees pass to and from ape, in any edge order", {
  skip_if_not_installed("ape")
  text <- "(((A:4,B:4)x:1,C:5):3,(D:6,E:6):2)root:1.5;"
  expect_equal(read_trees(text)[[1]], ape::read.tree(text = text))
  tree <- ape::read.tree(example_file)
  shuffled <- tree
  order <- sample(nrow(tree$edge))
  shuffled$edge <- tree$edge[order, ] + 0
  shuffled$edge.length <- tree$edge.length[order]
  forms <- c(tree, stats::reorder(tree, "postorder"), shuffled)
  want <- stats(example_file)[3:56]
  expect_equal(stats(forms)[3:56], rbind(want, want, want))
  expect_equal(stats(ape::.compressTipLabel(c(tree, tree)))[2, 3:56], want, ignore_attr = TRUE)
  expect_true(ape::is.ultrametric(simulate("bd", at = c(lambda = 0.3, mu = 0.1))[[1]]))
})

test_that("a malformed phylo is an error", {
  with_part <- function(...) utils::modifyList(small, list(...))
  with_cell <- function(row, column, value) with_part(edge = `[<-`(small$edge, row, column, value))
  broken <- list(
    structure(1, class = "phylo"), structure(list(), class = "phylo"), with_part(edge = NULL),
    with_part(edge = small$edge[, 1]), with_part(edge = small$edge[-1, ]), with_part(edge = "x"),
    with_part(edge.length = 1:3), with_part(tip.label = letters), with_part(tip.label = "A"),
    with_cell(1, 1, NA), with_cell(1, 2, 0), with_cell(3, 1, 1e9), with_cell(1, 2, 1.5),
    with_cell(2, 2, 1), with_cell(1, 1, 10), with_part(edge.length = rep(Inf, 12))
  )
  for (tree in broken) expect_error(estimate(tree), "malformed|cycle|infinite|No trees")
})

test_that("an unusable tree gets rows and a warning, and a missing file an error", {
  trees <- c("((A:1,B:3):1,C:9);", small_text)
  expect_warning(rows <- estimate(trees, "bd"), class = "phylonn_refused")
  expect_identical(is.na(rows$estimate), rep(c(TRUE, FALSE), each = 4))
  expect_error(estimate("absent.nwk"), class = "phylonn_file")
  expect_error(read_trees("((A:1,B:?));"), "column 9", class = "phylonn_format")
})
