\name{simulate}
\alias{simulate}
\alias{evaluate}
\title{Simulate Trees, and Measure Errors on Them}
\description{\code{simulate} gives trees in which both crown lineages survive. Given anything but
  one of our models, it calls the generic of the package stats. \code{evaluate} compares estimates
  with the truth.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  % options
}
\value{A \code{multiPhylo}, with the parameters in its attribute \code{"truth"}; and a data frame
  of errors, bias and coverage by parameter and size of tree.}
\examples{
set.seed(1)
trees <- simulate("ddd", 50, at = c(lambda = 0.8, mu = 0.1, K = 40))
head(attr(trees, "truth"))
subset(evaluate(trees, method = "nn"), group == "all")
}
