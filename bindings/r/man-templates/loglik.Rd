\name{loglik}
\alias{loglik}
\title{Exact Log-Likelihoods}
\description{
  Computes the log-likelihood of a model at parameters of your choice. For \code{"bd"}, \code{"ddd"}
  and \code{"pbd"} these are the likelihoods of the packages DDD and PBD, including their constant
  terms. Those packages have another default for \code{density}, as \link{phylonn-package} shows.

  Under the model \code{"states"}, rates depend on a trait of the tips, on hidden classes, or on
  both. Give the trait as \code{traits}, in any form that \code{\link{traits}} takes. With a trait
  of two states and no hidden classes, this is the likelihood of BiSSE.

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

rates <- c(lambda0 = 0.2, lambda1 = 0.4, mu0 = 0.1, mu1 = 0.1, q01 = 0.05, q10 = 0.05)
states <- c(A = 1, B = 1, C = 0, D = NA)
loglik("((A:1,B:1):2,(C:2,D:2):1);", "states", rates, traits = states)$loglik
}
