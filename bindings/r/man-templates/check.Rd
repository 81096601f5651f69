\name{check}
\alias{check}
\alias{read_trees}
\title{Read and Check Trees}
\description{
  \code{read_trees} reads trees from Newick, NEXUS or RevBayes files, which may be compressed with
  gzip. \code{check} says whether each tree can be analysed, and if not, why.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Trees, in any form that \code{\link{estimate}} takes.}
  \item{file}{The names of files, or the text of trees.}
  % options
}
\value{
  \code{read_trees} returns a \code{multiPhylo}. It has names if the trees have names.

  \code{check} returns a data frame with a row for each tree. It gives the number of \code{tips},
  the \code{crown_age} and the \code{total_length} of the branches. The \code{status} is \code{"ok"}
  if the tree can be used as it is, \code{"repaired"} if it can be used after a small repair, and
  \code{"unusable"} otherwise. The \code{note} says what was repaired, or what is wrong.
}
\examples{
check(read_trees("((A:1,B:1):1,C:2); ((A:0.1,B:0.7):1,C:2);"))
}
