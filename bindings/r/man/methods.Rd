\name{coef.phylonn_estimate}
\alias{coef.phylonn_estimate}
\alias{confint.phylonn_estimate}
\alias{logLik.phylonn_estimate}
\alias{plot.phylonn_estimate}
\alias{print.phylonn_estimate}
\alias{summary.phylonn_estimate}
\title{Methods for Estimates}
\description{Show what \code{\link{estimate}} gave, or take parts of it.}
\usage{
\method{coef}{phylonn_estimate}(object, model = NULL, ...)
\method{confint}{phylonn_estimate}(object, parm, level = attr(object, "level"), model = NULL, ...)
\method{logLik}{phylonn_estimate}(object, model = NULL, ...)
\method{plot}{phylonn_estimate}(x, model = NULL, ...)
\method{print}{phylonn_estimate}(x, trees = 3, ...)
\method{summary}{phylonn_estimate}(object, ...)
}
\arguments{
  \item{object, x}{What \code{estimate} gave, some of its rows, or several results
    bound by \code{rbind}.}
  \item{model}{The models to take. Of several, names are like \code{"ddd.K"}.}
  \item{parm}{Names of parameters, derived ones included.}
  \item{level}{It must be the one given to \code{estimate}.}
  \item{trees}{How many to print.}
  \item{...}{For \code{plot}, graphical parameters.}
}
\value{
  \code{coef} gives a named vector, or a matrix with a row for each tree. It leaves out
  \code{status}, so look at that too. \code{confint} and \code{logLik} are for one tree, and the
  second needs \code{method = "mle"}. \code{summary} gives, for each parameter, the medians over
  the trees and how many are \code{ok}. In the plot an estimate that is not \code{ok} is hollow, and
  an unbounded interval dashed.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
fit <- estimate(file, c("bd", "tdbd"), species = 80, method = "mle")
coef(fit)
confint(fit, model = "tdbd")
AIC(logLik(fit, model = "bd"))
summary(fit)
plot(fit)
}
