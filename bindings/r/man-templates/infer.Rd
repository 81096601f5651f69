\name{infer}
\alias{infer}
\alias{distances}
\alias{write_distances}
\alias{log_probability}
\title{Infer a Tree from an Alignment}
\description{\code{infer} gives one tree with supports, and the sample of trees behind them.
  \code{distances} estimates the substitutions per site between every two sequences, and
  \code{write_distances} writes them as a square PHYLIP matrix.
  \code{log_probability} gives the log of BayesNJ's posterior density at each tree.

  All four leave out the columns and the sequences that have only gaps and unknown residues. A
  warning names the sequences that are empty, and those that seem reverse-complemented or
  misaligned.}
\usage{
% usage
}
\arguments{
  \item{alignment}{As for \code{\link{read_alignment}}.}
  \item{file}{The file to write.}
  \item{trees}{Binary trees of the sequences, taken as unrooted. One without lengths gets the
    probability of its topology.}
  % options
}
\value{\code{infer} gives an unrooted \code{phylo}, in substitutions per site. If there are samples,
  its \code{node.label} holds supports from 0 to 1, and \code{\link{samples}} gives them as a
  \code{multiPhylo}. \code{distances} gives a \code{dist}, and \code{log_probability} a number for
  each tree.}
\seealso{\code{\link{date_trees}}, which leads on to the rates.}
\examples{
genes <- evolve(taxa = 6, sites = 200, seed = 1)[[1]]
distances(genes)
tree <- infer(genes, "bme", samples = 20)
tree$node.label
length(samples(tree))
}
