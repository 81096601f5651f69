\name{estimate}
\alias{estimate}
\alias{samples}
\title{Estimate Speciation, Extinction and a Limit to Diversity}
\description{
  Estimates the parameters of models of diversification from dated trees, and gives each an
  interval. By default the estimates come from a neural network, which learned from simulated trees
  how a tree's branching times depend on the rates. You can ask for the exact Bayesian answer or for
  maximum likelihood instead.

  Each estimate assumes that its model is right. So the function also checks whether each model fits
  the tree, and gives a verdict. \link{phylonn-package} describes the models.
}
\usage{
% usage

samples(object)
}
\arguments{
  \item{trees}{Rooted trees of living species, with branch lengths in time. Give a \code{phylo} or a
    \code{multiPhylo}, the names of Newick, NEXUS or RevBayes files, or the text of such a file. You
    can also give a vector of branching times, which must include the crown age, or a list of any of
    these. If the list or the vector of files has names, they become the names of the trees, and
    replace any names from a NEXUS file.}
  \item{object}{A result of \code{estimate}, or a tree from \code{\link{infer}}.}
  % options
}
\value{
  \code{estimate} returns a data frame with a row for each tree, model and parameter. These are its
  columns.

  \describe{
    \item{\code{file}, \code{tree}, \code{name}}{The tree's file, its position in that file, and its
      name. A pooled sample has no position.}
    \item{\code{tips}, \code{species}, \code{crown_age}}{The number of tips, the number of living
      species, and the age of the first split.}
    \item{\code{model}, \code{method}, \code{parameter}}{What was estimated, and how.}
    \item{\code{estimate}, \code{lower}, \code{upper}}{The estimate, and the ends of its interval.}
    \item{\code{status}, \code{note}}{Whether you can report the row, and why. The statuses are
      listed below.}
    \item{\code{verdict}}{A few sentences on which model fits, and on what to do next. Only the
      first row of each tree has them.}
    \item{\code{probability}, \code{adequacy_timing}, \code{adequacy_shape}}{The model's
      probability, and the p-values of its two checks of fit. \code{\link{compare}} explains them.}
    \item{\code{recent_probability}}{The probability that the tree's recent splits are missing or
      misdated.}
    \item{\code{loglik}, \code{aic}}{The maximum log-likelihood and the AIC. Only the method
      \code{"mle"} gives them.}
    \item{\code{ess}, \code{log_marginal}}{The effective number of draws, and the log marginal
      likelihood. Only the method \code{"exact"} gives them.}
    \item{\code{condition}, \code{dependence}, \code{start}, \code{density}, \code{recent},
      \code{unit}}{The values of the arguments with those names. They are \code{NA} where they do
      not apply.}
  }

  Read the \code{status} of a row before its numbers.

  \describe{
    \item{\code{ok}}{Report the estimate and its interval.}
    \item{\code{weak}}{The tree says little about this parameter. Report only the interval.}
    \item{\code{unbounded}}{No limit to diversity was detected. Report that \code{K} is at least
      \code{lower}.}
    \item{\code{boundary}}{The value is at the edge of what the model or the prior allows, and the
      truth may lie beyond it.}
    \item{\code{inadequate}}{The model does not fit the tree. Do not report its numbers.}
    \item{\code{confounded}}{The model is \code{"pbd"}, but missing young species would give the
      same tree. Use the rates of another model.}
    \item{\code{fixed}}{The parameter was held at a value, and not estimated.}
    \item{\code{unconverged}}{The search for the maximum likelihood did not settle.}
    \item{\code{out_of_range}, \code{failed}}{There are no numbers, and \code{note} says why.}
  }

  \code{samples} returns a data frame with a row for each draw from the posterior. For a tree from
  \code{\link{infer}}, it returns the sample of trees that the supports were counted in.
}
\seealso{
  \link{results} describes how to print, summarise and subset the result, and \link{plots} how to
  draw it. \code{\link[=coef.phylonn_estimate]{coef}}, \code{confint} and \code{logLik} take parts
  of it.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
estimate(file, species = 80, unit = "Myr")

# Fit pure birth by maximum likelihood.
estimate(file, "bd", species = 80, method = "mle", fix = c(mu = 0))

# Draw from the posterior, for a tree that is given by its branching times.
posterior <- estimate(c(10, 8, 7.5, 5, 4, 2, 1), "bd", species = 10, samples = 1000)
hist(samples(posterior)$lambda)
}
