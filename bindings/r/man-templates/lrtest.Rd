\name{lrtest}
\alias{lrtest}
\title{Test for Diversity Dependence}
\description{
  Tests whether diversity dependence (\code{"ddd"}) explains a tree better than constant rates
  (\code{"bd"}) do. This is the bootstrap likelihood-ratio test of Etienne, Pigot and Phillimore
  (2016).

  The statistic is the gain in maximum log-likelihood from \code{"bd"} to \code{"ddd"}. It does not
  follow a chi-squared distribution. So the function simulates trees from the fitted \code{"bd"},
  fits both models to each, and counts how often their gain is as large as yours. That takes
  thousands of fits, and can be slow.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  % options
}
\value{
  A data frame with a row for each tree. The columns that describe the tree and the assumptions are
  as in \code{\link{estimate}}. These are the others.

  \describe{
    \item{\code{loglik_bd}, \code{loglik_ddd}, \code{statistic}}{The maximum log-likelihood of each
      model, and their difference.}
    \item{\code{p_value}}{The chance of a statistic at least this large, if rates are constant.}
    \item{\code{critical}}{The value that the statistic must pass to be significant at the level
      \code{alpha}.}
    \item{\code{power}}{The share of trees simulated from the fitted \code{"ddd"} whose statistic is
      significant.}
    \item{\code{replicates}, \code{refused}}{The number of trees simulated from each model, and the
      number that could not be fitted. A tree without a fit counts against diversity dependence.}
    \item{\code{status}, \code{note}}{Whether the test could be made, and any remarks on it.}
  }

  \code{\link{replicates}} returns a data frame with a row for each simulated tree. It has the
  \code{model} that the tree was simulated from, and its \code{statistic}. The statistic is
  \code{NA} if the tree could not be fitted.
}
\seealso{
  \link{results} describes how to print, summarise and subset the result, and \link{plots} how to
  draw it.
}
\examples{
# This example is kept short. A real test needs the default of 1,000 replicates.
test <- lrtest(c(10, 9.5, 9, 8, 7.5, 6), replicates = 19, power = FALSE, seed = 1)
test
plot(test)
head(replicates(test))
}
