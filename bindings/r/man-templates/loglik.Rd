\name{loglik}
\alias{loglik}
\title{Exact Log-Likelihoods}
\description{
  Computes the log-likelihood of a model at parameters of your choice. For \code{"bd"}, \code{"ddd"}
  and \code{"pbd"} these are the likelihoods of the packages DDD and PBD, including their constant
  terms. Those packages have another default for \code{density}, as \link{phylonn-package} shows.

  If a value cannot be computed accurately, the function gives \code{NA} and a note.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  % options
}
\value{
  A data frame with a row for each tree and each set of parameters. The column \code{loglik} holds
  the log-likelihood.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
loglik(file, "ddd", data.frame(lambda = 0.5, mu = 0.05, K = c(75, 80, 90)), species = 80)$loglik
}
