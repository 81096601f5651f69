test_that("set.seed decides the trees, and the generic still works", {
  draw <- function(seed) {
    set.seed(seed)
    list(simulate("ddd", 2, prior = "paper"), simulate(yule(), 2), stats::runif(1))
  }
  expect_identical(draw(1), draw(1))
  expect_false(identical(draw(1)[[1]], draw(2)[[1]]))
  fits <- 0
  fit <- function() {
    fits <<- fits + 1
    stats::lm(dist ~ speed, datasets::cars)
  }
  expect_identical(dim(simulate(fit(), 2)), c(50L, 2L))
  expect_identical(dim(lapply(list(fit()), simulate, nsim = 3)[[1]]), c(50L, 3L))
  expect_identical(fits, 2)
  rm(".Random.seed", envir = globalenv())
  simulate(yule(), seed = 1)
  expect_false(exists(".Random.seed", envir = globalenv()))
})

test_that("lineages that differ come with their true rates and shifts", {
  at <- c(lambda = 0.2, mu = 0, trend = 0, jump = 0.1, spread = 0.4, coupling = 1)
  trees <- simulate("jumps", 5, at = at, seed = 1)
  tips <- attr(trees, "tips")
  expect_equal(tabulate(tips$tree), attr(trees, "truth")$tips)
  expect_identical(tips$tip[tips$tree == 2], trees[[2]]$tip.label)
  expect_named(attr(trees, "shifts"), c("tree", "branch", "tips", "age", "ratio"))
  expect_null(attr(simulate("bd", seed = 1), "tips"))
})

test_that("a network learns from a simulator in R, and survives saving and forking", {
  network <- train(
    yule(), count = 3000, epochs = 8, batch = 64, width = 32, depth = 1, seed = 1, scale_free = TRUE
  )
  errors <- evaluate(simulate(yule(), 300, seed = 2), network = network)
  expect_lt(errors$mae[1], 0.034) # the prior's median would be off by 0.037
  want <- estimate(small, network = network)
  file <- tempfile()
  saveRDS(network, file)
  expect_identical(estimate(small, network = readRDS(file)), want)
  expect_identical(estimate(small, network = write_estimator(network, file)), want)
  forked <- parallel::mclapply(1:2, function(i) estimate(small, network = network), mc.cores = 2)
  expect_identical(forked, list(want, want))
})

test_that("a simulator may call the library, fail, or give nonsense", {
  nested <- function(parameters, age) simulate("bd", at = c(lambda = parameters[[1]], mu = 0))
  expect_length(simulate(yule(nested), 3), 3)
  mine <- function(parameters, age) stop(errorCondition("no", class = "mine"))
  expect_error(simulate(yule(mine)), class = "mine")
  expect_error(simulate(yule(function(parameters, age) sum)), "cannot take")
  expect_error(simulate(yule(function(parameters, age) c(3, 2, 1))), "crown age of 3")
  picky <- function(parameters, age) if (parameters[[1]] < 0.2) FALSE else grow(parameters, age)
  expect_true(all(attr(simulate(yule(picky), 9), "truth")$birth >= 0.2))
})

test_that("datasets are written, split, read and trained on", {
  files <- c(tempfile(), tempfile(), tempfile())
  write_dataset(files[1], "bd", count = 300, prior = "paper", seed = 1)
  write_dataset(files[2], dataset = files[1], split = 0.9, rest = files[3])
  expect_identical(describe_dataset(files[2])[["trees"]], "270")
  expect_identical(nrow(attr(read_dataset(files[3]), "truth")), 30L)
  expect_output(print(tiny_network(NULL, dataset = files[2])), "ltt, for the model bd")
  own <- tiny_network("mine", trees = read_dataset(files[1]), parameters = "lambda")
  expect_identical(own$properties[["model"]], "mine")
  expect_error(train("bd", dataset = files[1]), "only one source")
  expect_error(write_dataset(files[2], dataset = files[1], rest = files[2]), "overwrite")
  expect_error(write_dataset(files[2], dataset = files[1], count = 5), "only for")
  trees <- unclass(read_dataset(files[3]))
  expect_error(evaluate(rev(trees), attr(trees, "truth")[30:1, ]), "reordered")
})

test_that("progress is shown, and an interrupt ends the call and leaves no file", {
  old <- options(phylonn.progress = TRUE)
  on.exit(options(old))
  folder <- tempfile()
  dir.create(folder)
  shown <- NULL
  interrupt_now <- function(message) {
    shown <<- c(shown, conditionMessage(message))
    if (length(shown) == 1) tools::pskill(Sys.getpid(), tools::SIGINT)
    invokeRestart("muffleMessage")
  }
  ended <- tryCatch(
    withCallingHandlers(
      write_dataset(file.path(folder, "x"), "ddd", count = 1e7),
      message = interrupt_now
    ),
    interrupt = function(condition) "interrupted"
  )
  expect_identical(ended, "interrupted")
  expect_match(shown[1], "[0-9]%")
  expect_length(dir(folder, all.files = TRUE, no.. = TRUE), 0)
})
