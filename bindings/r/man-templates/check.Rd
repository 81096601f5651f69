\name{check}
\alias{check}
\alias{read_trees}
\title{Read and Check Trees}
\description{\code{read_trees} reads Newick, NEXUS or RevBayes files, gzipped or not. \code{check}
  says whether each tree can be analysed.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  \item{file}{Names of files, or the text of trees.}
  % options
}
\value{A \code{multiPhylo}, named if the trees have names; and a data frame with \code{tips}, \code{crown_age},
  \code{total_length}, a \code{status} of \code{"ok"}, \code{"repaired"} or \code{"unusable"}, and a
  \code{note} that says why.}
\examples{
check(read_trees("((A:1,B:1):1,C:2); ((A:0.1,B:0.7):1,C:2);"))
}
