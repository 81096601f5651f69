\name{selection}
\alias{selection}
\title{Burn-In, Thinning and Pruning}
\description{
  The functions that take trees can skip some of them, and can prune those that they keep. The
  arguments \code{burnin} and \code{thin} skip trees of a posterior sample. The arguments
  \code{drop}, \code{clade} and \code{drop_extinct} remove tips. The page of each function, such as
  \code{\link{estimate}} or \code{\link{read_trees}}, describes them.
}
\details{
  Burn-in and thinning apply to each file separately. Unless all the trees are given as names of
  files, they count as one file.

  A tree that lacks a tip that you named gets no result, and its note says so.

  The column \code{tree} keeps each tree's position from before any were skipped. If you give a
  count of \code{species} for each tree, you must also give counts for the skipped trees.
}
\examples{
trees <- sprintf("((((A:1,B:1):1,C:2):\%d,D:\%d):1,Out:\%d);", 1:10, 3:12, 4:13)
check(trees, burnin = 4, thin = 2, drop = "Out")
read_trees(trees, clade = c("A", "C"))[[1]]$tip.label
}
