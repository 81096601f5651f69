\name{consensus_tree}
\alias{consensus_tree}
\alias{tree_distances}
\title{Summarise and Compare Trees with the Same Tips}
\description{
  \code{consensus_tree} summarises a sample of trees as one tree, with a support and a mean length
  for each branch. \code{tree_distances} measures how far trees are from a reference tree, and
  ignores where they are rooted.

  On the command line these are \code{phylonn consensus} and \code{phylonn treedist}. They have
  other names here because ape and phangorn already use those.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Trees, in any form that \code{\link{estimate}} takes. They need not be dated. The
    arguments \code{drop} and \code{clade} prune \code{onto} and \code{reference} too.}
  \item{reference}{The tree to measure from. You can also give one for each of \code{trees}. They
    are then paired by name, or in order if they have no names.}
  % options
}
\value{
  \code{consensus_tree} returns a \code{phylo} whose \code{node.label} holds the supports. Its
  attribute \code{splits} is a data frame with a row for each split, from the commonest down. A
  split is the way in which a branch divides the tips in two. The columns give its \code{support},
  the number of \code{trees} that have it, and its mean \code{length}. The column \code{tips} counts
  the tips on its smaller side, and \code{split} names them.

  \code{tree_distances} returns a data frame with a row for each tree, and these distances.

  \describe{
    \item{\code{rf}}{The Robinson-Foulds distance, which counts the splits that are in only one of
      the two trees.}
    \item{\code{nrf}}{That distance as a share of the greatest possible one.}
    \item{\code{weighted_rf}, \code{kf}}{The weighted Robinson-Foulds distance and the
      Kuhner-Felsenstein distance. Both also count differences in branch length.}
  }
}
\examples{
trees <- c(
  "((A:1,B:1):1,C:1,(D:1,E:1):1);", "((A:1,B:1):3,C:1,(D:1,E:1):1);",
  "((A:1,C:1):1,B:1,(D:1,E:1):1);"
)
tree <- consensus_tree(trees)
attr(tree, "splits")
tree_distances(tree, trees)
}
