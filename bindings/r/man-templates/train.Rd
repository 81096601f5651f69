\name{train}
\alias{train}
\alias{define_model}
\title{Train a Network, for Our Models or Yours}
\description{Trains on a model's simulations, on trees of your own, or on a dataset file. No
  likelihood is needed. Check the result with \code{\link{evaluate}} on fresh trees.}
\usage{
% usage
}
\arguments{
  % options
}
\value{A \link[=read_estimator]{network}, to give to \code{\link{estimate}}; and a model.}
\examples{
# Pure birth, as branching times. Real training takes 100,000 trees or more.
grow <- function(parameters, age) {
  waits <- rexp(200, parameters[["birth"]] * 2:201)
  c(age, age - cumsum(waits)[cumsum(waits) < age])
}
yule <- define_model(grow, list(birth = c(0.1, 0.25)), rates = "birth", name = "yule")
network <- train(yule, count = 300, epochs = 2, width = 16, depth = 1, seed = 1)
estimate(c(10, 8, 7.5, 5, 4, 2, 1), network = network)
}
