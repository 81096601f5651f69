\name{date_trees}
\alias{date_trees}
\title{Root and Date Trees}
\description{Turns trees in substitutions into trees in time, under a strict clock, by the least
  squares of To et al. (2016). This is the command \code{phylonn date}.}
\usage{
% usage
}
\arguments{
  \item{trees}{In substitutions per site, such as the samples from \code{\link{infer}}; in any form
    that \code{\link{estimate}} takes.}
  % options
}
\value{A \code{multiPhylo}, without any tree that was refused. Its attribute \code{table} has a row for
  every tree, with the \code{rate} of substitution, the \code{spread} of the tips' distances from the
  root, a \code{status} and a \code{note}.}
\examples{
# Rates whose intervals include the uncertainty of the tree. The samples need no burn-in.
genes <- evolve(taxa = 12, sites = 200, seed = 1)[[1]]
dated <- date_trees(samples(infer(genes, "bme", samples = 20)), age = 35)
estimate(dated, "bd", pool = TRUE, burnin = 0)
}
