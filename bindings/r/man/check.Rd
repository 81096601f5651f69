\name{check}
\alias{check}
\alias{read_trees}
\title{Read and Check Trees}
\description{\code{read_trees} reads Newick, NEXUS or RevBayes files, gzipped or not. \code{check}
  says whether each tree can be analysed.}
\usage{
read_trees(file, ...)

check(trees, tolerance = 0.001, threads = NULL, ...)
}
\arguments{
  \item{file}{Names of files, or the text of trees.}
  \item{trees, threads}{As for \code{\link{estimate}}.}
  \item{tolerance}{Tips that miss the present by at most this share of the crown age are aligned.}
  \item{...}{Those of the \link{selection}: \code{burnin}, \code{thin}, \code{drop} and \code{clade}.}
}
\value{A \code{multiPhylo}, named if the trees have names; and a data frame with \code{tips}, \code{crown_age},
  \code{total_length}, a \code{status} of \code{"ok"}, \code{"repaired"} or \code{"unusable"}, and a
  \code{note} that says why.}
\examples{
check(read_trees("((A:1,B:1):1,C:2); ((A:0.1,B:0.7):1,C:2);"))
}
