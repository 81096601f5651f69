unrooted <- c(
  "((A:1,B:1):1,C:1,(D:1,E:1):1);", "((A:1,B:1):3,C:1,(D:1,E:1):1);",
  "((A:1,C:1):1,B:1,(D:1,E:1):1);"
)
clocklike <- "((A:0.1,B:0.1)0.9:0.1,C:0.2,Out:0.9);"

test_that("tree_distances takes one reference, or one each", {
  trees <- read_trees(unrooted)
  rows <- tree_distances(trees[[1]], trees)
  expect_identical(rows$rf, c(0L, 0L, 2L))
  expect_equal(rows$kf, c(0, 2, sqrt(2)))
  expect_equal(tree_distances(trees, unrooted, burnin = 1)$kf, c(0, 0))
  expect_identical(tree_distances(unrooted[1], unrooted[3], drop = "A")$rf, 0L)
  expect_warning(tree_distances(unrooted[1], small), class = "phylonn_refused")
  expect_error(tree_distances(`[[<-`(small, "edge", 1), small), "malformed")
})

test_that("consensus_tree gives a tree and its splits", {
  tree <- consensus_tree(unrooted)
  expect_identical(attr(tree, "splits")$trees, 3:1)
  expect_equal(attr(tree, "splits")$length, c(1, 2, 1))
  expect_equal(sort(as.numeric(tree$node.label)), c(2 / 3, 1), tolerance = 1e-3)
  strict <- consensus_tree(unrooted, threshold = 1, min_support = 0.5)
  expect_identical(c(strict$Nnode, nrow(attr(strict, "splits"))), c(2L, 2L))
  expect_identical(attr(consensus_tree(unrooted, burnin = 2), "splits")$trees, c(1L, 1L))
  expect_error(consensus_tree(unrooted, onto = unrooted), "one tree")
})

test_that("dating roots on the outgroup, and leaves out what it refuses", {
  expect_warning(
    dated <- date_trees(c("((A,B),C,Out);", clocklike), 10, outgroup = "Out"), "1 of the 2 rows"
  )
  expect_identical(attr(dated, "table")$status, c("failed", "ok"))
  expect_equal(sort(dated[[1]]$edge.length), c(5, 5, 5, 10))
  expect_identical(check(date_trees(clocklike, 10, "Out", keep_outgroup = TRUE))$tips, 4L)
  expect_length(suppressWarnings(date_trees("((A,B),C);", 10)), 0)
  expect_error(date_trees(clocklike, -1), class = "phylonn_argument")
})

test_that("a phylo keeps its supports when it is dated, as text or as numbers", {
  tree <- read_trees(clocklike)[[1]]
  for (labels in list(c("", "0.9"), c(NA, 0.9))) {
    tree$node.label <- labels
    expect_identical(date_trees(tree, 10, "Out")[[1]]$node.label, c("", "0.9"))
  }
})

test_that("no function hides one of ape's", {
  skip_if_not_installed("ape")
  expect_length(intersect(getNamespaceExports("phylonn"), getNamespaceExports("ape")), 0)
})
