\name{estimate}
\alias{estimate}
\alias{samples}
\title{Estimate Speciation, Extinction and a Limit to Diversity}
\description{
  Gives each parameter with an interval, from a neural network, the exact posterior, or maximum
  likelihood. Each answer assumes its model; \code{\link{compare}} says whether that fits.
}
\usage{
% usage

samples(object)
}
\arguments{
  \item{trees}{Dated trees: a \code{phylo} or \code{multiPhylo} in any edge order; names of Newick,
    NEXUS or RevBayes files, or their text; a vector of branching times, crown included; or a list
    of any of these. The names of a list or vector become the names of its trees, in place of
    any from NEXUS, and every result gives them in its column \code{name}.}
  \item{object}{What \code{estimate} gave.}
  % options
}
\value{
  A data frame, with \link[=coef.phylonn_estimate]{methods} of its own, and a row for each tree,
  model and parameter: \code{file}, \code{tree}, \code{tips}, \code{species}, \code{crown_age},
  \code{model}, \code{method}, \code{parameter}, \code{estimate}, \code{lower}, \code{upper},
  \code{status} and \code{note}; \code{loglik} and \code{aic} for \code{"mle"}; \code{ess} and
  \code{log_marginal} for \code{"exact"}; \code{condition}, \code{dependence}, \code{start} and
  \code{density}, which say what the numbers assume and are \code{NA} where they do not apply; and
  the tree's \code{name}. Read \code{status} before the number:
  \describe{
    \item{\code{ok}}{Report the estimate and its interval.}
    \item{\code{weak}}{Report the interval; the tree hardly informs the parameter.}
    \item{\code{unbounded}}{Report that \code{K} is at least \code{lower}; no limit was detected.}
    \item{\code{boundary}}{The value is at the edge of what the model or the prior allows.}
    \item{\code{fixed}, \code{unconverged}}{It was not estimated, or the search did not settle.}
    \item{\code{out_of_range}, \code{failed}}{There are no numbers, and \code{note} says why.}
  }
  \code{samples} gives a data frame with a row for each draw; or, of a tree from
  \code{\link{infer}}, the trees behind its supports.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
estimate(file, species = 80)
estimate(file, "bd", species = 80, method = "mle", fix = c(mu = 0))

posterior <- estimate(c(10, 8, 7.5, 5, 4, 2, 1), "bd", species = 10, samples = 1000)
hist(samples(posterior)$lambda)
}
