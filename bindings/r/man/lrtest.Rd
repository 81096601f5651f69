\name{lrtest}
\alias{lrtest}
\title{Test for Diversity Dependence}
\description{The bootstrap likelihood-ratio test of \code{"ddd"} against \code{"bd"} (Etienne, Pigot
  and Phillimore 2016), with its power. Both models are fitted to every simulated tree.}
\usage{
lrtest(trees, species = NULL, sampling = NULL, replicates = 1000, seed = NULL,
       alpha = 0.05, power = TRUE, dependence = NULL, budget = 600, ...,
       threads = NULL)
}
\arguments{
  \item{trees, species, sampling, threads}{As for \code{\link{estimate}}.}
  \item{replicates}{Trees to simulate from each of the two fitted models.}
  \item{seed}{As for \code{\link{simulate}}.}
  \item{alpha}{The level that \code{critical} and \code{power} are for.}
  \item{power}{\code{FALSE} leaves it out, which halves the time.}
  \item{dependence, budget}{As for \code{\link{loglik}}. The budget is that of each fit.}
  \item{...}{\code{tolerance}, and those of the \link{selection}.}
}
\value{A data frame with a row for each tree: \code{loglik_bd}, \code{loglik_ddd}, their difference
  \code{statistic}, \code{p_value}, \code{critical}, \code{power}, \code{replicates},
  \code{refused}, \code{status} and \code{note}.}
\examples{
# A real test takes the default of 1,000 replicates.
test <- lrtest(c(10, 9.5, 9, 8, 7.5, 6), replicates = 19, power = FALSE, seed = 1)
test[c("statistic", "p_value")]
}
