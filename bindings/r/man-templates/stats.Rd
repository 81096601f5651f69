\name{stats}
\alias{stats}
\title{Statistics of a Tree's Shape and Timing}
\description{The 54 statistics of Qin et al. (2024), named as in the package treestats.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  % options
}
\value{A data frame with a row for each tree.}
\examples{
stats("(((A:4,B:4):1,C:5):3,(D:6,E:6):2);", only = c("gamma", "colless"))
}
