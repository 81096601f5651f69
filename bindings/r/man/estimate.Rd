\name{estimate}
\alias{estimate}
\alias{samples}
\title{Estimate Speciation, Extinction and a Limit to Diversity}
\description{
  Gives each parameter with an interval, from a neural network, the exact posterior, or maximum
  likelihood. Each answer assumes its model; \code{\link{compare}} says whether that fits.
}
\usage{
estimate(trees, model = NULL, species = NULL, sampling = NULL, method = "auto",
         level = 0.95, prior = NULL, network = NULL, fix = NULL, ranges = NULL,
         log = NULL, samples = NULL, initial = NULL, intervals = TRUE, ...,
         pool = FALSE, species_range = NULL, threads = NULL)

samples(object)
}
\arguments{
  \item{trees}{Dated trees: a \code{phylo} or \code{multiPhylo} in any edge order; names of Newick,
    NEXUS or RevBayes files, or their text; a vector of branching times, crown included; or a list
    of any of these. The names of a list or vector become the names of its trees, in place of
    any from NEXUS, and every result gives them in its column \code{name}.}
  \item{model}{Any of \code{"bd"}, \code{"tdbd"}, \code{"ddd"} and \code{"pbd"}; see
    \link{phylonn-package}. The default is \code{"bd"} and \code{"ddd"}.}
  \item{species}{The clade's living species, in the tree or not: one count; one for each tree or
    for each file, in order or named as they are; or a data frame or file with a \code{species}
    column, keyed by \code{name} (or its row names), by \code{file}, or by \code{tree}, a tree's
    position. A name that matches no tree is an error.
    Without it or \code{sampling}, each tree is taken as complete, and missing
    species then look like a slowdown.}
  \item{sampling}{Or the share of the species that is in the tree.}
  \item{method}{\code{"nn"}, \code{"exact"} (not for \code{"pbd"}) or \code{"mle"}. \code{"auto"} is
    the network, and the exact posterior where that declines a tree or cannot obey an argument.}
  \item{level}{Of the intervals: central for a posterior, and profile-likelihood for \code{"mle"}.}
  \item{prior}{\code{"wide"} (the default), or \code{"paper"} to compare with Qin et al. (2024).}
  \item{network}{From \code{\link{train}}, or a weight file, in place of the bundled networks.}
  \item{fix}{For \code{"exact"} and \code{"mle"}: parameters to hold, as \code{c(mu = 0)}.}
  \item{ranges}{For \code{"exact"}: uniform ranges in place of the prior's, as
    \code{list(K = c(10, 500))}.}
  \item{log}{The names of those ranges that are log-uniform.}
  \item{samples}{For \code{"exact"}: the effective draws wanted, and the number that
    \code{samples()} then gives.}
  \item{initial}{For \code{"mle"}: a named point to start from. None is needed.}
  \item{intervals}{For \code{"mle"}: \code{FALSE} gives the maximum alone, several times faster.}
  \item{...}{\code{condition}, \code{start}, \code{density}, \code{dependence}, \code{budget} and
    \code{tolerance}, as for \code{\link{loglik}}; \code{optimizer} (\code{"bobyqa"},
    \code{"simplex"}, \code{"subplex"} or \code{"evolutionary"}); \code{architecture}
    (\code{"ltt"}, or \code{"boost-bt"} under the prior \code{"paper"}); and those of the
    \link{selection}: \code{burnin}, \code{thin}, \code{drop} and \code{clade}.}
  \item{pool}{Whether the trees of each file, or all that are in memory, are a posterior sample of
    one clade. They then get one answer, whose \code{tree} is \code{NA} and whose interval includes
    the uncertainty of their dating. Not for \code{"mle"}, nor with \code{samples}.}
  \item{species_range}{In place of \code{species}, as \code{c(80, 120)}: any count in it is as
    likely. It has the same limits as \code{pool}.}
  \item{threads}{The default is the option \code{phylonn.threads}, or every core.}
  \item{object}{What \code{estimate} gave.}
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
