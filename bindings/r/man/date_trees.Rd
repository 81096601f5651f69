\name{date_trees}
\alias{date_trees}
\title{Root and Date Trees}
\description{Turns trees in substitutions into trees in time, under a strict clock, by the least
  squares of To et al. (2016). This is the command \code{phylonn date}.}
\usage{
date_trees(trees, age, outgroup = NULL, keep_outgroup = FALSE, rooted = FALSE,
           offset = NULL, ..., threads = NULL)
}
\arguments{
  \item{trees}{In substitutions per site, such as the samples from \code{\link{infer}}; in any form
    that \code{\link{estimate}} takes.}
  \item{age}{The crown age of each dated tree.}
  \item{outgroup}{Tips to root on and then remove. The default root is near the midpoint.}
  \item{keep_outgroup}{Keep them; \code{age} is then that of their split from the rest.}
  \item{rooted}{Keep each tree's own root.}
  \item{offset}{A branch's variance is its length plus this. The default is the median length.}
  \item{...}{Those of the \link{selection}.}
  \item{threads}{As for \code{\link{estimate}}.}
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
