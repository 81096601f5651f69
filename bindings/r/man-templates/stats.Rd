\name{stats}
\alias{stats}
\title{Statistics of a Tree's Shape and Timing}
\description{
  Computes 54 statistics of a tree's shape and branching times, such as gamma and the Colless index.
  They are the ones that Qin et al. (2024) used, and they have the same names as in the package
  treestats.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  % options
}
\value{
  A data frame with a row for each tree, and a column for each statistic.
}
\examples{
stats("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", only = c("gamma", "colless"))
}
