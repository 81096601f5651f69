# One result of each kind, which the tests of printing and plotting share.
results <- list(
  estimate = estimate(example_file, species = 80, unit = "Myr"),
  compare = compare(example_file, species = 80, unit = "Myr"),
  bootstrap = bootstrap(example_file, species = 80, unit = "Myr", replicates = 30, seed = 1),
  lrtest = lrtest(small, unit = "Myr", replicates = 19, seed = 1)
)
