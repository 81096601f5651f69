\name{date_trees}
\alias{date_trees}
\title{Root and Date Trees}
\description{
  Turns trees whose branch lengths are in substitutions into trees whose branch lengths are in time.
  It assumes a strict clock, which is one rate of substitution for all branches. The dates are
  fitted by least squares (To et al. 2016). On the command line this is \code{phylonn date}.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Trees with branch lengths in substitutions per site, such as the samples from
    \code{\link{infer}}. They can be in any form that \code{\link{estimate}} takes.}
  % options
}
\value{
  A \code{multiPhylo} of the dated trees. A tree that could not be dated is left out, with a
  warning.

  Its attribute \code{table} is a data frame with a row for every tree, dated or not. The column
  \code{rate} is the rate of substitution. The column \code{spread} says how much the tips'
  distances from the root vary, which is little if the clock holds. The \code{status} and the
  \code{note} say whether the tree was dated.
}
\examples{
# Rates whose intervals include the uncertainty of the tree. The samples need no burn-in.
genes <- evolve(taxa = 12, sites = 200, seed = 1)[[1]]
dated <- date_trees(samples(infer(genes, "bme", samples = 20)), age = 35)
estimate(dated, "bd", pool = TRUE, burnin = 0)
}
