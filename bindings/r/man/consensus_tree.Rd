\name{consensus_tree}
\alias{consensus_tree}
\alias{tree_distances}
\title{Summarise and Compare Trees with the Same Tips}
\description{\code{consensus_tree} summarises a sample of trees as one, with supports and mean lengths.
  \code{tree_distances} measures the distances of trees from a reference, ignoring their roots.

  These are the commands \code{consensus} and \code{treedist}, whose names ape and phangorn have.}
\usage{
consensus_tree(trees, threshold = 0.5, rooted = FALSE, onto = NULL, min_support = 0.1,
               ..., threads = NULL)

tree_distances(reference, trees, ..., threads = NULL)
}
\arguments{
  \item{trees, threads}{As for \code{\link{estimate}}, but the trees need not be dated.}
  \item{threshold}{Keep the splits of over this share of the trees; 1 is the strict consensus.}
  \item{rooted}{Count clades under each tree's own root, in place of splits.}
  \item{onto}{Give this tree instead, with the supports.}
  \item{min_support}{The least that the table of splits lists.}
  \item{reference}{One tree, or one for each of \code{trees}, paired by name or else in order.}
  \item{...}{Those of the \link{selection}. \code{drop} and \code{clade} also prune \code{onto} and
    \code{reference}.}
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
