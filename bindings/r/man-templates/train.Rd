\name{train}
\alias{train}
\alias{define_model}
\title{Train a Neural Network to Estimate Parameters}
\description{
  \code{train} teaches a neural network to estimate parameters from a tree. The network is shown
  many simulated trees with their true parameters, and is adjusted until its estimates come close to
  them. So you need a way to simulate the model, but you need no likelihood.

  The trees can be simulated during training, given as a list, or read from a dataset file.
  \code{define_model} turns a simulator that you wrote in R into a model that \code{train} and
  \code{\link{simulate}} can use.

  Before you trust a network, measure its errors with \code{\link{evaluate}}, on trees that it was
  not trained on.
}
\usage{
% usage
}
\arguments{
  % options
}
\value{
  \code{train} returns a \link[=read_estimator]{network}, which you can give to
  \code{\link{estimate}} as \code{network}. \code{define_model} returns a model.
}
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
