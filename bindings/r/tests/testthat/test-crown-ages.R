test_that("a user's network refuses another crown age, unless it is scale-free", {
  times <- c(10, 8, 6, 5, 4, 2, 1)
  quick <- function(...) train(yule(), count = 300, epochs = 1, width = 8, depth = 1, seed = 1, ...)
  refused <- suppressWarnings(estimate(times / 2, network = quick()))
  expect_identical(refused$status, "out_of_range")
  expect_match(refused$note, "trained only on trees of age 10")
  network <- quick(scale_free = TRUE)
  expect_equal(
    estimate(times / 2, network = network)$estimate,
    2 * estimate(times, network = network)$estimate,
    tolerance = 1e-4
  )
})
