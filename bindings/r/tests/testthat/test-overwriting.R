file_of <- function(lines) {
  file <- tempfile()
  writeLines(lines, file)
  file
}

expect_kept <- function(file, call, words) {
  before <- readBin(file, "raw", 1e7)
  testthat::expect_error(call, words, class = "phylonn_argument")
  testthat::expect_identical(readBin(file, "raw", 1e7), before)
}

test_that("no call writes over one of its inputs", {
  trees <- file_of(small_text)
  counts <- file_of(c("tree,species", "1,9"))
  sequences <- file_of(rbind(paste0(">", names(genes)), genes))
  expect_kept(trees, report(trees, trees, replicates = 0), "is an input")
  expect_kept(counts, report(trees, counts, species = counts, replicates = 0), "is an input")
  expect_kept(sequences, write_distances(sequences, sequences), "is an input")
  expect_kept(sequences, write_alignment(sequences, sequences), "is an input")
  truth <- file_of(c("tree,birth", "1,0.1"))
  expect_kept(truth, write_dataset(truth, trees = trees, truth = truth, rates = "birth"), "input")
  dataset <- tempfile()
  write_dataset(dataset, "bd", prior = "paper", count = 10, seed = 1)
  expect_kept(dataset, write_dataset(dataset, dataset = dataset, split = 0.5), "is an input")
  weights <- tempfile()
  write_sequence_network(tiny_reader("phyloformer"), weights)
  protein <- read_alignment(genes, "protein")
  expect_kept(weights, write_distances(protein, weights, network = weights), "is an input")
})

test_that("results never replace trees or sequences, but sequences may", {
  trees <- file_of(small_text)
  sequences <- file_of(rbind(paste0(">", names(genes)), genes))
  expect_kept(trees, report(read_trees(trees), trees, replicates = 0), "holds trees")
  expect_kept(sequences, write_distances(genes, sequences), "holds sequences")
  write_alignment(read_alignment(sequences)[1:3], sequences)
  expect_length(read_alignment(sequences), 3)
})

test_that("an option given twice is an error", {
  expect_error(estimate(small, "bd", tolerance = 0.1, tolerance = 0.2), "tolerance")
  expect_error(estimate(small, "bd", budget = 1, budget = 2), "budget was given twice")
})
