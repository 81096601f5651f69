\name{selection}
\alias{selection}
\title{Burn-In, Thinning and Pruning}
\description{
  \code{\link{estimate}}, \code{\link{compare}}, \code{\link{report}}, \code{\link{bootstrap}},
  \code{\link{lrtest}}, \code{\link{loglik}}, \code{\link{check}}, \code{\link{stats}},
  \code{\link{read_trees}}, \code{\link{tree_distances}}, \code{\link{consensus_tree}} and
  \code{\link{date_trees}} take these arguments, by name.
  \describe{
    \item{\code{burnin}}{Trees to pass over at the start of each file: a count, or below 1 a share.
      The default is none, but a tenth where they are pooled.}
    \item{\code{thin}}{After those, keep one tree in this many.}
    \item{\code{drop}}{Names of tips to remove, such as outgroups. An underscore equals a space.}
    \item{\code{clade}}{Keep only what descends from the common ancestor of these tips. One
      string may list them with commas, as \code{\link{compare}} does in \code{shift_clade}.}
    \item{\code{tree_column}}{The column to read in a RevBayes trace, by its name or number. A trace
      with several trees in a row is refused without it.}
    \item{\code{drop_extinct}}{\code{TRUE} to remove the tips that end before the present, such as
      fossils. The \code{note} of the result names them.}
  }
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
