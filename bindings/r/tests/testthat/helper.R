example_file <- system.file("extdata", "simulated.nwk", package = "phylonn")
small_text <- "(((A:4,B:4):1,(C:1,D:1):4):3,(E:6,(F:2,G:2):4):2);"
small <- read_trees(small_text)[[1]]

tiny_network <- function(model, ...) {
  train(model, ..., epochs = 1, width = 8, depth = 1)
}

grow <- function(parameters, age) {
  times <- cumsum(stats::rexp(200, parameters[["birth"]] * 2:201))
  c(age, age - times[times < age])
}

yule <- function(simulator = grow) {
  define_model(simulator, list(birth = c(0.1, 0.25)), rates = "birth")
}

# A posterior sample of one clade: tree i is the small tree, stretched i times.
stretched <- function(count) {
  lapply(seq_len(count), function(i) `[[<-`(small, "edge.length", i * small$edge.length))
}

sample_file <- function(count) {
  file <- tempfile()
  writeLines(sprintf("(((A:1,B:1):1,C:2):%d,(D:1,E:1):%d);", 1:count, 1:count + 1), file)
  file
}

crooked_text <- "((A:1,B:3):1,C:9);"

genes <- c(A = "AACCGGTT-A", B = "AACCGGTANA", C = "ATCAGCTCGA", D = "ATCAGCACGA")

tiny_reader <- function(architecture, ..., count = 8) {
  train_sequences(
    architecture, ...,
    count = count, epochs = 1, width = 8, depth = 1, heads = 2, taxa = 5, sites = 30
  )
}
