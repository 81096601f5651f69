\name{stats}
\alias{stats}
\title{Statistics of a Tree's Shape and Timing}
\description{The 54 statistics of Qin et al. (2024), named as in the package treestats.}
\usage{
stats(trees, only = NULL, skip = NULL, tolerance = 0.001, threads = NULL, ...)
}
\arguments{
  \item{trees, threads}{As for \code{\link{estimate}}.}
  \item{only, skip}{Names of statistics. The four of the Laplacian spectrum take most of the time.}
  \item{tolerance}{As for \code{\link{check}}.}
  \item{...}{Those of the \link{selection}: \code{burnin}, \code{thin}, \code{drop} and \code{clade}.}
}
\value{A data frame with a row for each tree.}
\examples{
stats("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", only = c("gamma", "colless"))
}
