\name{coef.phylonn_estimate}
\alias{coef.phylonn_estimate}
\alias{coef.phylonn_shifts}
\alias{coef.phylonn_traits}
\alias{confint.phylonn_estimate}
\alias{logLik.phylonn_estimate}
\title{Estimates, Intervals and Likelihoods as Plain Numbers}
\description{
  These methods take the numbers out of a result of \code{\link{estimate}},
  \code{\link{shifts}} or \code{\link{traits}}. They leave out the column \code{status}, so read
  that first.
}
\usage{
\method{coef}{phylonn_estimate}(object, model = NULL, ...)
\method{coef}{phylonn_shifts}(object, ...)
\method{coef}{phylonn_traits}(object, ...)
\method{confint}{phylonn_estimate}(object, parm, level = attr(object, "level"), model = NULL, ...)
\method{logLik}{phylonn_estimate}(object, model = NULL, ...)
}
\arguments{
  \item{object}{A result, some of its rows, or several results of \code{estimate} bound by
    \code{rbind}.}
  \item{model}{The models to take. If there are several, each name starts with its model, as in
    \code{"ddd.K"}.}
  \item{parm}{The names of parameters. They can include derived ones, such as \code{"net"}.}
  \item{level}{The level of the intervals. It must be the one that was given to \code{estimate}.}
  \item{...}{These are ignored.}
}
\value{
  \code{coef} returns a named vector of estimates. For several trees, it returns a matrix with a row
  for each.

  For \code{shifts}, it returns a matrix with a row for each tip and a column for each rate. For
  \code{traits}, the matrix has a row for each state. Both take the rows of only one tree. The tips
  may be in another order than in the tree, so match them by name.

  \code{confint} returns a matrix with the ends of each interval. \code{logLik} returns the maximum
  log-likelihood of one model, and needs a result of \code{method = "mle"}. Both take the rows of
  only one tree.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
fit <- estimate(file, c("bd", "tdbd"), species = 80, method = "mle")
coef(fit)
confint(fit, model = "tdbd")
AIC(logLik(fit, model = "bd"))
}
