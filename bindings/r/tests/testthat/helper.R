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
