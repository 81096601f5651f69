\name{bootstrap}
\alias{bootstrap}
\alias{replicates}
\alias{figures}
\title{The Parametric Bootstrap}
\description{Simulates trees at each tree's estimate, and estimates again on each. That gives the
  estimator's spread there, which is not a posterior.}
\usage{
% usage

replicates(object)
figures(object)
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  \item{object}{What \code{bootstrap} gave, or some of its rows.}
  % options
}
\value{
  A data frame with a row for each tree, model and parameter: the \code{estimate}, with its
  \code{status} and \code{note}; the replicates' \code{mean}, \code{sd}, \code{bias}, \code{median},
  \code{lower} and \code{upper}; and how many had an answer (\code{replicates}) or none
  (\code{refused}).

  \code{replicates} gives a data frame with each replicate's \code{estimate}, for those rows.
  \code{figures} gives one with the \code{name}, \code{caption} and \code{svg} of every figure.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
spread <- bootstrap(file, "ddd", species = 80, replicates = 100, seed = 1)
spread[c("parameter", "estimate", "bias", "lower", "upper")]
hist(replicates(subset(spread, parameter == "K"))$estimate)
}
