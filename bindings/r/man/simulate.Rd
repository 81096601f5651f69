\name{simulate}
\alias{simulate}
\alias{evaluate}
\title{Simulate Trees, and Measure Errors on Them}
\description{\code{simulate} gives trees in which both crown lineages survive. Given anything but
  one of our models, it calls the generic of the package stats. \code{evaluate} compares estimates
  with the truth.}
\usage{
simulate(model, count = 1, at = NULL, prior = NULL, ranges = NULL, log = NULL,
         age = NULL, seed = NULL, ..., threads = NULL)

evaluate(trees, truth = attr(trees, "truth"), ..., figures = NULL, threads = NULL)
}
\arguments{
  \item{model}{\code{"bd"}, \code{"tdbd"}, \code{"ddd"}, \code{"pbd"}; \code{"mixed"}, for trees
    from those four at random, numbered in \code{source}; or from
    \code{\link{define_model}}.}
  \item{count}{The number of trees.}
  \item{at}{Fixed parameters, by name. Without \code{prior} or \code{ranges} it must name them all.}
  \item{prior}{Or draw them from \code{"wide"} (the default) or \code{"paper"}.}
  \item{ranges, log}{In place of the prior's, as for \code{\link{estimate}}.}
  \item{age}{The crown age, in the unit of the rates. The default is 10.}
  \item{seed}{The same seed gives the same trees in Python and from the command. By default it is
    drawn from R's generator, so \code{\link{set.seed}} decides it.}
  \item{...}{For \code{simulate}: \code{sampling}, the share of living species to keep;
    \code{dependence}, as for \code{\link{loglik}}; \code{tree}, which is \code{"extant"} or
    \code{"complete"}, and for \code{"pbd"} also \code{"lineage"} or \code{"species"}; and
    \code{representative} (\code{"random"}, \code{"oldest"} or \code{"youngest"}). For
    \code{evaluate}: the arguments of \code{\link{estimate}}.}
  \item{trees, threads}{As for \code{\link{estimate}}.}
  \item{truth}{A data frame or file with a column for each parameter. A \code{tree} column gives
    each row's position in \code{trees}; without one, rows are taken in order. Its \code{model} and
    \code{species} stand in for those arguments.}
  \item{figures}{A folder to write figures of the errors and the coverage to, as SVG.}
}
\value{A \code{multiPhylo}, with the parameters in its attribute \code{"truth"}; and a data frame
  of errors, bias and coverage by parameter and size of tree.}
\examples{
set.seed(1)
trees <- simulate("ddd", 50, at = c(lambda = 0.8, mu = 0.1, K = 40))
head(attr(trees, "truth"))
subset(evaluate(trees, method = "nn"), group == "all")
}
