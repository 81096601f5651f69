test_that("distances are a dist with the sequences' names", {
  found <- distances(genes, "jc", alpha = Inf)
  expect_s3_class(found, "dist")
  expect_equal(as.matrix(found)["C", "D"], -0.75 * log(1 - 0.1 / 0.75), tolerance = 1e-4)
})

test_that("distances are written as a PHYLIP matrix", {
  file <- write_distances(genes, tempfile(), "jc", alpha = Inf)
  written <- as.matrix(utils::read.table(file, skip = 1, row.names = 1))
  expect_identical(rownames(written), names(genes))
  expect_equal(written, as.matrix(distances(genes, "jc", alpha = Inf)), ignore_attr = TRUE)
})

test_that("supports are the shares of the samples", {
  evolved <- evolve(taxa = 8, sites = 100, seed = 1)
  trees <- list(infer(evolved[[1]]), infer(evolved[[1]], "bme", samples = 20))
  expect_identical(lengths(lapply(trees, samples)), c(200L, 20L))
  for (tree in trees) {
    expect_identical(consensus_tree(samples(tree), onto = tree)$node.label, tree$node.label)
    expect_lt(tree_distances(attr(evolved, "truth"), tree)$nrf, 0.5)
  }
})

test_that("a distance method has no samples unless asked", {
  tree <- infer(genes, "nj")
  expect_null(tree$node.label)
  expect_error(samples(tree), "infer(alignment, samples", fixed = TRUE)
  expect_error(infer(genes, "upgma"), "bionj", class = "phylonn_argument")
})

test_that("the three topologies of four sequences share the probability", {
  chances <- exp(log_probability(genes, c("((A,B),C,D);", "((A,C),B,D);", "((A,D),B,C);")))
  expect_equal(sum(chances), 1, tolerance = 1e-3)
  expect_identical(which.max(chances), 1L)
  expect_error(log_probability(genes, "(A,B,C,D);"), "polytomy")
})

test_that("an alignment leads on to the rates", {
  clade <- simulate("bd", at = c(lambda = 0.25, mu = 0), seed = 3)
  alignment <- evolve("hky", tree = clade, rate = 0.02, sites = 1000, seed = 1)[[1]]
  dated <- infer(alignment, samples = 20) |>
    samples() |>
    date_trees(age = 10)
  expect_equal(mean(attr(dated, "table")$rate) / 0.02, 1, tolerance = 0.25)
  pooled <- estimate(dated, "bd", pool = TRUE, burnin = 0)
  expect_match(pooled$note[1], "pooled over 20 trees")
  expect_equal(pooled$estimate[1] / estimate(clade)$estimate[1], 1, tolerance = 0.25)
})

test_that("an interrupt ends inference, simulation and training", {
  old <- options(phylonn.progress = TRUE)
  on.exit(options(old))
  ending <- function(work) {
    is_sent <- FALSE
    interrupt_once <- function(message) {
      if (!is_sent) is_sent <<- tools::pskill(Sys.getpid(), tools::SIGINT)
      invokeRestart("muffleMessage")
    }
    tryCatch(withCallingHandlers(work, message = interrupt_once), interrupt = function(i) "stopped")
  }
  alignment <- evolve(seed = 1)[[1]]
  expect_identical(ending(infer(alignment, "bme", samples = 1e6)), "stopped")
  expect_identical(ending(evolve(count = 1e6)), "stopped")
  expect_identical(ending(tiny_reader("phyloformer", count = 1e6)), "stopped")
})

test_that("a sequence network is trained, kept and fine-tuned", {
  network <- tiny_reader("phyloformer", model = "jc", seed = 1)
  expect_output(print(network), "phyloformer, for dna")
  expect_identical(network$history$epoch, 1L)
  file <- write_sequence_network(network, tempfile())
  read <- read_sequence_network(file)
  expect_identical(read[c("weights", "history")], network[c("weights", "history")])
  expect_mapequal(read$properties, network$properties)
  want <- distances(genes, network = network)
  expect_identical(distances(genes, network = file), want)
  expect_identical(distances(genes, network = unserialize(serialize(network, NULL))), want)
  expect_s3_class(infer(genes, network = network), "phylo")
  tuned <- train_sequences(
    from = file, model = "jc", taxa = c(4, 6), sites = 20, count = 8, epochs = 1
  )
  expect_identical(tuned$properties[c("width", "taxa")], c(width = "8", taxa = "4:6"))
  expect_true("fine_tuned_from" %in% summary(tuned)$property)
})

test_that("evopf gives a posterior, and resumes with its own seed", {
  file <- tempfile()
  train_evopf <- function(...) {
    tiny_reader("evopf", pair_width = 8, outer_width = 2, checkpoint = file, ...)
  }
  network <- train_evopf()
  expect_identical(train_evopf(resume = TRUE), network)
  evolved <- evolve(taxa = 5, sites = 30, seed = 1)
  expect_length(samples(infer(evolved[[1]], network = network, samples = 3)), 3)
  expect_true(is.finite(log_probability(evolved[[1]], attr(evolved, "truth"), network)))
})

test_that("the wrong kind of network is refused", {
  file <- write_estimator(bundled_estimator("bd"), tempfile())
  expect_error(read_sequence_network(file), class = "phylonn_format")
  expect_error(import_phyloformer(file), class = "phylonn_format")
  expect_error(infer(genes, network = read_estimator(file)), "train_sequences")
  expect_error(train_sequences(), "architecture")
  expect_error(train_sequences("evopf", colour = 1), "unused argument colour")
})
