test_that("species may be one count, one for each tree, or a table", {
  trees <- list(small, small)
  counts <- function(...) estimate(trees, "bd", ...)$species[c(1, 5)]
  expect_identical(counts(species = 9), c(9L, 9L))
  expect_identical(counts(species = c(9, 12)), c(9L, 12L))
  expect_identical(counts(species = data.frame(tree = 2:1, species = c(9L, 12L))), c(12L, 9L))
  expect_identical(counts(sampling = 0.5), c(14L, 14L))
  expect_error(counts(species = 7:9), "3 counts of species for 2 trees")
  names(trees) <- c("a", "b")
  expect_identical(counts(species = c(b = 12, a = 9)), c(9L, 12L))
  expect_error(counts(species = c(b = 12, c = 1, a = 9)), "named 'c'")
  expect_error(counts(species = c(b = 12)), "named 'a'")
  trees <- list(example_file, example_file)
  expect_identical(counts(species = c(90, 99)), c(90L, 99L))
})

test_that("subsets and bound results keep each tree's rows together", {
  both <- estimate(list(small, example_file), "bd", level = 0.9, samples = 10)
  second <- subset(both, tree == 2)
  expect_identical(colnames(confint(second)), c("5 %", "95 %"))
  expect_identical(samples(second)$tree, rep(2L, 10))
  expect_identical(coef(both[8:1, ])[c("1", "2"), c("lambda", "mu")], coef(both))
  bound <- rbind(estimate(small, "bd"), estimate(example_file, "bd"))
  expect_identical(unname(coef(bound[-2, ])[, "mu"]), c(NA, bound$estimate[6]))
  expect_error(rbind(both, bound), "different levels")
})

test_that("the methods give the parts of a fit", {
  fit <- estimate(small, c("bd", "ddd"), method = "mle", fix = c(mu = 0))
  expect_equal(coef(fit, model = "bd"), c(lambda = 5 / 34, mu = 0), tolerance = 1e-5)
  expect_named(coef(fit), c("bd.lambda", "bd.mu", "ddd.lambda", "ddd.mu", "ddd.K"))
  expect_identical(unname(confint(fit, "net", model = "bd")[1, ]), c(fit$lower[3], fit$upper[3]))
  expect_equal(AIC(logLik(fit, model = "bd")), fit$aic[1])
  expect_equal(loglik(small, "bd", coef(fit, model = "bd"))$loglik, fit$loglik[1])
  expect_output(print(fit), "log-likelihood of bd is -8.005")
  expect_output(print(fit[c("model", "lower")]), "lower")
  expect_error(confint(fit, level = 0.5), "level")
  expect_error(logLik(fit), "one model")

  many <- estimate(list(small, example_file, example_file), c("bd", "ddd"))
  expect_identical(dim(coef(many)), c(3L, 5L))
  expect_identical(summary(many)$estimate[1], many$estimate[1]) # bd fits only the first tree
  expect_error(logLik(many[many$tree == 1, ]), "mle")
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_identical(plot(many), many)
  expect_identical(plot(fit, main = "x", pch = 2), fit)
})

test_that("a verdict comes first, and a model that only some trees get is NA for the others", {
  fit <- estimate(list(example_file, small))
  expect_identical(unique(fit$status[fit$tree == 1 & fit$model == "bd"]), "inadequate")
  expect_match(grep("^  ", printed(fit), value = TRUE)[1], "^  The model tdbd .* fits this tree")
  expect_identical(unname(is.na(coef(fit)[, "tdbd.alpha"])), c(FALSE, TRUE))
  expect_identical(unique(estimate(small, recent = "none")$recent), "none")
})

test_that("draws keep to the ranges asked for, and points may be many", {
  ranges <- list(lambda = c(0.1, 0.3))
  draws <- samples(estimate(small, "bd", ranges = ranges, log = "lambda", samples = 600))
  expect_identical(nrow(draws), 600L)
  expect_true(all(draws$lambda > 0.1 & draws$lambda < 0.3))
  values <- loglik(small, "ddd", list(lambda = 1, mu = 0, K = c(Inf, 5)), density = "tree")$loglik
  expect_identical(values, c(-34, -Inf))
})

test_that("wrong arguments are errors", {
  wrong <- list(
    list(model = "yule"), list(level = "a"), list(level = 1:2), list(level = NA), list(species = 0),
    list(species = 7.5), list(species = list(1)), list(network = 1), list(fix = 1),
    list(colour = 1), list(threads = -1), list(method = NA_character_), list(ranges = list(K = 1)),
    list(samples = 1e30),
    list(network = structure(list(weights = as.raw(1:99)), class = "phylonn_estimator"))
  )
  for (arguments in wrong) expect_error(do.call(estimate, c(list(small), arguments)))
  for (trees in list(NULL, sum, NA, list(NULL), data.frame(a = 1), -1:3)) {
    expect_error(estimate(trees))
  }
  expect_error(estimate(small, "yule"), "choose bd", class = "phylonn_argument")
})
