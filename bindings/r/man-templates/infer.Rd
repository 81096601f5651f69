\name{infer}
\alias{infer}
\alias{distances}
\alias{write_distances}
\alias{log_probability}
\title{Infer a Tree from an Alignment}
\description{
  \code{infer} builds a tree from aligned sequences. It also draws a sample of other plausible
  trees, and the share of them that have a branch is that branch's support.

  \code{distances} estimates the number of substitutions per site between every two sequences.
  \code{write_distances} writes those distances to a file, as a square matrix in PHYLIP format.

  \code{log_probability} says how probable each of your own trees is for an alignment. It uses
  BayesNJ, a neural network that approximates the posterior distribution of trees.

  All four functions leave out columns and sequences that have only gaps and unknown residues. A
  warning names the sequences that are empty, and those that seem to be reverse-complemented or
  misaligned.
}
\usage{
% usage
}
\arguments{
  \item{alignment}{An alignment, in any form that \code{\link{read_alignment}} takes.}
  \item{file}{The name of the file to write.}
  \item{trees}{Trees whose tips are the sequences. They must have no polytomies, and their roots are
    ignored. A tree without branch lengths gets the probability of its topology.}
  % options
}
\value{
  \code{infer} returns an unrooted \code{phylo}, with branch lengths in substitutions per site. If
  it drew a sample of trees, the \code{node.label} holds supports from 0 to 1. \code{\link{samples}}
  then returns that sample as a \code{multiPhylo}.

  \code{distances} returns a \code{dist}, and \code{write_distances} returns \code{file} invisibly.
  \code{log_probability} returns the logarithm of the posterior density at each tree.
}
\seealso{
  \code{\link{date_trees}} dates the trees, so that you can estimate rates from them.
}
\examples{
genes <- evolve(taxa = 6, sites = 200, seed = 1)[[1]]
distances(genes)
tree <- infer(genes, "bme", samples = 20)
tree$node.label
length(samples(tree))
}
