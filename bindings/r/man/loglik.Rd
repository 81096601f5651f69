\name{loglik}
\alias{loglik}
\title{Exact Log-Likelihoods}
\description{The log-likelihoods of the packages DDD and PBD, constants included, and that of
  \code{"tdbd"}. A value that cannot be vouched for is refused.}
\usage{
loglik(trees, model, at, species = NULL, sampling = NULL, condition = "survival",
       start = "crown", density = "times", dependence = NULL, budget = 600,
       tolerance = 0.001, threads = NULL, ...)
}
\arguments{
  \item{trees, species, sampling, threads}{As for \code{\link{estimate}}.}
  \item{model}{\code{"bd"}, \code{"tdbd"}, \code{"ddd"} or \code{"pbd"}.}
  \item{at}{Every parameter by name: a vector, or a data frame with a row for each point. \code{K}
    may be \code{Inf}. Under \code{"pbd"}, \code{lambda3} is \code{lambda1}.}
  \item{condition}{What is given: \code{"survival"} of the founding lineages, that and the clade's
    \code{"size"}, or \code{"none"}.}
  \item{start}{\code{"crown"}, or \code{"stem"}, which needs a \code{root.edge}.}
  \item{density}{Of the branching \code{"times"}, or of the \code{"tree"}.}
  \item{dependence}{For \code{"ddd"}: \code{"speciation-linear"} (the default),
    \code{"speciation-ceiling"}, \code{"speciation-power"}, \code{"extinction-linear"} or
    \code{"extinction-power"}.}
  \item{budget}{What would take more seconds than this is refused at once.}
  \item{tolerance}{As for \code{\link{check}}.}
  \item{...}{Those of the \link{selection}: \code{burnin}, \code{thin}, \code{drop} and \code{clade}.}
}
\value{A data frame with a row for each tree and point, and the value in \code{loglik}.}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
loglik(file, "ddd", data.frame(lambda = 0.5, mu = 0.05, K = c(75, 80, 90)), species = 80)$loglik
}
