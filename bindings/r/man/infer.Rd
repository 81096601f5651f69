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
infer(alignment, method = "auto", samples = NULL, network = NULL, model = NULL,
      alpha = NULL, alphabet = NULL, seed = 1, threads = NULL, dots = NULL)

distances(alignment, model = NULL, alpha = NULL, network = NULL, alphabet = NULL,
          threads = NULL, dots = NULL)

write_distances(alignment, file, model = NULL, alpha = NULL, network = NULL,
                alphabet = NULL, threads = NULL, dots = NULL)

log_probability(alignment, trees, network = NULL, alphabet = NULL, threads = NULL,
                dots = NULL)
}
\arguments{
  \item{alignment, alphabet, dots}{As for \code{\link{read_alignment}}.}
  \item{method}{\code{"bayesnj"}, or from distances \code{"bme"}, \code{"bionj"} or \code{"nj"}.
    \code{"auto"} is \code{"bayesnj"}, or \code{"bme"} with a network that gives distances alone.}
  \item{samples}{The number of posterior draws (200), or for a distance method of bootstrap
    replicates (0).}
  \item{network}{A \link[=train_sequences]{network}, or its file. Without one, BayesNJ takes a bundled
    network, and distances are by maximum likelihood.}
  \item{model}{Of those distances. For protein, \code{"lg"} (default), \code{"wag"} or \code{"jtt"}.
    For DNA, \code{"gtr"} (default), \code{"hky"} or \code{"jc"}.}
  \item{alpha}{Their gamma shape (1); \code{Inf} for equal rates.}
  \item{seed}{Of the samples.}
  \item{threads}{As for \code{\link{estimate}}.}
  \item{file}{The file to write.}
  \item{trees}{Binary trees of the sequences, taken as unrooted. One without lengths gets the
    probability of its topology.}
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
