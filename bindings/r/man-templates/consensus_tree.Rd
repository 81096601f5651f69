\name{consensus_tree}
\alias{consensus_tree}
\alias{tree_distances}
\title{Summarise and Compare Trees with the Same Tips}
\description{\code{consensus_tree} summarises a sample of trees as one, with supports and mean lengths.
  \code{tree_distances} measures the distances of trees from a reference, ignoring their roots.

  These are the commands \code{consensus} and \code{treedist}, whose names ape and phangorn have.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}, but they need not be dated. \code{drop} and \code{clade}
    also prune \code{onto} and \code{reference}.}
  \item{reference}{One tree, or one for each of \code{trees}, paired by name or else in order.}
  % options
}
\value{\code{consensus_tree} gives a \code{phylo} with supports as its \code{node.label}. Its attribute
  \code{splits} is a data frame, commonest first, of \code{support}, \code{trees}, the mean
  \code{length}, and the \code{tips} and the names of the smaller side, \code{split}.

  \code{tree_distances} gives a row for each tree: the Robinson-Foulds distance \code{rf}, its share of the
  greatest possible \code{nrf}, \code{weighted_rf}, and the Kuhner-Felsenstein distance \code{kf}.}
\examples{
trees <- c(
  "((A:1,B:1):1,C:1,(D:1,E:1):1);", "((A:1,B:1):3,C:1,(D:1,E:1):1);",
  "((A:1,C:1):1,B:1,(D:1,E:1):1);"
)
tree <- consensus_tree(trees)
attr(tree, "splits")
tree_distances(tree, trees)
}
