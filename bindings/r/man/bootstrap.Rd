\name{bootstrap}
\alias{bootstrap}
\alias{replicates}
\alias{figures}
\title{The Parametric Bootstrap}
\description{Simulates trees at each tree's estimate, and estimates again on each. That gives the
  estimator's spread there, which is not a posterior.}
\usage{
bootstrap(trees, model = NULL, ..., replicates = 1000, seed = NULL, simulator = NULL,
          figures = NULL, threads = NULL)

replicates(object)
figures(object)
}
\arguments{
  \item{trees, model, threads}{As for \code{\link{estimate}}.}
  \item{...}{Its other arguments, such as \code{species} and \code{method}; all but \code{pool} and
    \code{species_range}.}
  \item{replicates}{The number of trees to simulate.}
  \item{seed}{As for \code{\link{simulate}}.}
  \item{simulator}{For a \code{network} of your own model: that model, from
    \code{\link{define_model}}.}
  \item{figures}{A folder to write each figure to, as SVG.}
  \item{object}{What \code{bootstrap} gave, or some of its rows.}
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
