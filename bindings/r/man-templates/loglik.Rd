\name{loglik}
\alias{loglik}
\title{Exact Log-Likelihoods}
\description{The log-likelihoods of the packages DDD and PBD, constants included, and that of
  \code{"tdbd"}. A value that cannot be vouched for is refused.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  % options
}
\value{A data frame with a row for each tree and point, and the value in \code{loglik}.}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
loglik(file, "ddd", data.frame(lambda = 0.5, mu = 0.05, K = c(75, 80, 90)), species = 80)$loglik
}
