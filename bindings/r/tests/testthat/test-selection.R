test_that("every analysis takes the selection, and trees keep their positions", {
  analyses <- list(
    check, stats, estimate, function(...) loglik(..., model = "bd", at = c(lambda = 1, mu = 0)),
    function(...) compare(..., replicates = 0), function(...) bootstrap(..., replicates = 2),
    function(...) report(..., file = tempfile(), replicates = 0, pool = FALSE),
    function(...) lrtest(..., replicates = 19, power = FALSE, seed = 1)
  )
  for (analyse in analyses) {
    rows <- analyse(stretched(6), burnin = 2, thin = 3, drop = "G")
    expect_identical(unique(rows$tree), c(3L, 6L))
    expect_error(analyse(small, colour = 1), "unused argument")
  }
  expect_identical(check(sample_file(10), burnin = 0.8)$crown_age, c(11, 12))
  expect_error(check(small, thin = 0), class = "phylonn_argument")
})

test_that("read_trees prunes tips of any name", {
  text <- "((('a, b':1,'it''s':1):1,Homo_sapiens:2):1,(D:1,E:1):2);"
  tips <- function(...) read_trees(text, ...)[[1]]$tip.label
  expect_identical(tips(drop = c("a, b", "Homo sapiens")), c("it's", "D", "E"))
  expect_identical(tips(clade = factor(c("it's", "a, b"))), c("a, b", "it's"))
  expect_length(tips(drop = character()), 5)
  expect_length(read_trees(sample_file(10), burnin = 4, thin = 2), 3)
  expect_error(tips(clade = character()), "names no tip")
  expect_error(tips(drop = 1), "by their names")
  expect_error(tips(drop = "Z"), "no tip is named 'Z'")
  expect_error(tips(colour = 1), "unused argument")
  expect_warning(estimate(small, drop = "Z"), class = "phylonn_refused")
})

test_that("counts of species stay with their trees", {
  counts <- function(...) subset(estimate(model = "bd", ...), parameter == "mu")$species
  files <- c(sample_file(3), sample_file(3))
  expect_identical(counts(stretched(6), species = 11:16, burnin = 1, thin = 2), c(12L, 14L, 16L))
  expect_identical(counts(files, species = 11:16, burnin = 2), c(13L, 16L))
  expect_identical(counts(files, species = c(9, 12), pool = TRUE), c(9L, 12L))
  expect_error(counts(stretched(6), species = 11:13, thin = 2), "3 counts of species for 6")
  expect_error(counts(files[c(1, 1)], species = 11:16, burnin = 2), "each file once")
})

test_that("a pooled sample has one answer, which the methods take", {
  pooled <- estimate(stretched(5), "bd", pool = TRUE)
  each <- subset(estimate(stretched(5), "bd"), parameter == "lambda")
  expect_identical(pooled$tree, rep(NA_integer_, 4))
  expect_true(coef(pooled)[["lambda"]] > each$estimate[5] && pooled$estimate[1] < each$estimate[1])
  expect_identical(unname(confint(pooled)["mu", ]), c(pooled$lower[2], pooled$upper[2]))
  expect_identical(summary(pooled)$estimate, pooled$estimate)
  expect_output(print(pooled), "^pooled trees: 7 tips")

  files <- c(sample_file(3), sample_file(4))
  both <- estimate(files, pool = TRUE)
  expect_identical(rownames(coef(both)), paste(basename(files), "pooled"))
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_identical(plot(both), both)
  expect_identical(plot(pooled), pooled)
})

test_that("a range of species gives an answer between those at its ends", {
  lambda <- function(...) estimate(small, "bd", ...)$estimate[1]
  expect_gt(lambda(species_range = c(8, 30)), lambda(species = 8))
  expect_lt(lambda(species_range = c(8, 30)), lambda(species = 30))
  expect_identical(lambda(species_range = c(9, 9)), lambda(species = 9))
  for (ends in list(9, c(9, 0), c(12, 9), c(8.5, 9), c(NA, 9), c("8", "9"))) {
    expect_error(lambda(species_range = ends), class = "phylonn_argument")
  }
  expect_error(lambda(species = 9, species_range = c(8, 30)), "not both")
})
