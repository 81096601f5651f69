\name{selection}
\alias{selection}
\title{Burn-In, Thinning and Pruning}
\description{
  \code{\link{estimate}}, \code{\link{compare}}, \code{\link{report}}, \code{\link{bootstrap}},
  \code{\link{lrtest}}, \code{\link{loglik}}, \code{\link{check}}, \code{\link{stats}},
  \code{\link{read_trees}}, \code{\link{tree_distances}}, \code{\link{consensus_tree}} and
  \code{\link{date_trees}} can pass over trees, and prune those that they keep. Each of their pages
  describes the arguments for that, such as \code{burnin}, \code{thin} and \code{drop}.
}
\details{
  Trees that are not all given as file names count as one file. A tree that lacks a named tip is
  refused. Trees keep their positions in the \code{tree} column, so a vector of \code{species} needs
  a count for every tree, those passed over included.
}
\examples{
trees <- sprintf("((((A:1,B:1):1,C:2):\%d,D:\%d):1,Out:\%d);", 1:10, 3:12, 4:13)
check(trees, burnin = 4, thin = 2, drop = "Out")
read_trees(trees, clade = c("A", "C"))[[1]]$tip.label
}
