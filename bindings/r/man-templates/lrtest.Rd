\name{lrtest}
\alias{lrtest}
\title{Test for Diversity Dependence}
\description{The bootstrap likelihood-ratio test of \code{"ddd"} against \code{"bd"} (Etienne, Pigot
  and Phillimore 2016), with its power. Both models are fitted to every simulated tree.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  % options
}
\value{A data frame with a row for each tree: \code{loglik_bd}, \code{loglik_ddd}, their difference
  \code{statistic}, \code{p_value}, \code{critical}, \code{power}, \code{replicates},
  \code{refused}, \code{status} and \code{note}.}
\examples{
# A real test takes the default of 1,000 replicates.
test <- lrtest(c(10, 9.5, 9, 8, 7.5, 6), replicates = 19, power = FALSE, seed = 1)
test[c("statistic", "p_value")]
}
