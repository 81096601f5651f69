test_that("compare gives probabilities, and an inadequate model is no refusal", {
  rows <- compare(small, c("bd", "tdbd"), species = 9, exact = TRUE, replicates = 0)
  expect_equal(sum(rows$probability), 1)
  expect_identical(order(rows$probability), order(rows$log_marginal))
  expect_identical(rows$species, c(9L, 9L))
  expect_identical(compare(small), compare(small, seed = 1))
  expect_identical(compare(stretched(3), pool = TRUE, replicates = 0)$tree, rep(NA_integer_, 4))
  expect_match(compare(small, species_range = c(8, 12), replicates = 0)$note[1], "8 to 12")
  expect_silent(rows <- compare(example_file, c("bd", "ddd"), replicates = 39))
  expect_identical(rows$status[1], "inadequate")
  expect_warning(compare(crooked_text), class = "phylonn_refused")
})

test_that("report writes a page and its figures, and pools a sample unless told not to", {
  page <- tempfile()
  folder <- tempfile()
  rows <- expect_invisible(report(small, page, folder, replicates = 19))
  expect_identical(rows, compare(small, replicates = 19))
  expect_match(readLines(page), "</html>", all = FALSE)
  expect_true("1-tree.svg" %in% dir(folder))
  positions <- function(...) unique(report(stretched(3), page, replicates = 0, ...)$tree)
  expect_identical(positions(), NA_integer_)
  expect_identical(positions(pool = FALSE), 1:3)
  expect_error(positions(pool = "yes"), "TRUE or FALSE")
  unlink(page)
  expect_error(report(small, page, model = "yule"), class = "phylonn_argument")
  expect_false(file.exists(page))
})

test_that("the bootstrap sums up its replicates, which follow a subset", {
  folder <- tempfile()
  rows <- bootstrap(stretched(2), "bd", species = 9, replicates = 20, seed = 1, figures = folder)
  plain <- estimate(stretched(2), "bd", species = 9, recent = "none")
  expect_identical(rows$estimate, plain$estimate)
  mu <- subset(rows, tree == 2 & parameter == "mu")
  expect_identical(replicates(mu)$replicate, 1:20)
  expect_equal(mean(replicates(mu)$estimate), mu$mean)
  expect_identical(dir(folder), paste0(figures(rows)$name, ".svg"))
  expect_length(dir(folder), 2)
  expect_error(replicates(rbind(rows, rows)), "one call")
  expect_warning(refused <- bootstrap(crooked_text), class = "phylonn_refused")
  expect_identical(nrow(replicates(refused[1, ])), 0L)
})

test_that("set.seed decides the bootstrap and the test", {
  draw <- function(seed) {
    set.seed(seed)
    test <- lrtest(small, replicates = 19, power = FALSE)
    c(bootstrap(small, "bd", replicates = 5)$mean[1], test$critical)
  }
  first <- draw(1)
  expect_identical(draw(1), first)
  expect_true(all(draw(2) != first))
})

test_that("a network of the user's model is bootstrapped with its simulator", {
  network <- tiny_network(yule(), count = 500, seed = 1)
  with_simulator <- function(simulator) {
    bootstrap(c(10, 8, 7, 5, 4, 2, 1), network = network, simulator = simulator, replicates = 5)
  }
  asked <- NULL
  rows <- with_simulator(yule(function(parameters, age) {
    asked <<- c(asked, parameters[["birth"]])
    grow(parameters, age)
  }))
  expect_equal(unique(asked), rows$estimate)
  expect_error(with_simulator(NULL), "needs that model's simulator")
  expect_error(with_simulator(grow), "define_model")
  expect_error(with_simulator(yule(function(parameters, age) stop("mine"))), "mine")
})

test_that("lrtest compares the two maxima", {
  test <- lrtest(small, species = 8, replicates = 19, seed = 1, power = FALSE)
  fit <- estimate(small, species = 8, method = "mle", intervals = FALSE)
  expect_equal(c(test$loglik_bd, test$loglik_ddd), unique(fit$loglik), tolerance = 1e-4)
  expect_identical(test$power, NA_real_)
  expect_warning(lrtest(crooked_text), class = "phylonn_refused")
})

test_that("evaluate and train draw figures, and a bad folder fails before the work", {
  folder <- tempfile()
  evaluate(simulate("bd", 20, prior = "paper", seed = 1), figures = folder)
  network <- tiny_network("mixed", count = 200, seed = 1, figures = folder)
  expect_true(all(c("bd-coverage.svg", "losses.svg") %in% dir(folder)))
  expect_identical(network$properties[["model"]], "mixed")
  expect_setequal(attr(simulate("mixed", 40, seed = 1), "truth")$source, 1:4)
  untouched <- yule(function(parameters, age) stop("too late"))
  expect_error(train(untouched, figures = file.path(folder, "losses.svg")), class = "phylonn_file")
})

test_that("reproduce keeps its work in the folder", {
  folder <- tempfile()
  rows <- reproduce("correlations", folder, scale = 0.001, seed = 2, model = "bd")
  expect_identical(unique(rows$model), "bd")
  expect_match(dir(folder), "scale-0.001-seed-2")
  expect_error(reproduce("empirical", folder), "folder of trees")
  expect_error(reproduce("empirical", folder, trees = tempfile()), class = "phylonn_file")
})
