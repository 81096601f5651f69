\name{compare}
\alias{compare}
\alias{report}
\title{Which Model Fits Best, and Whether Any Fits}
\description{\code{compare} gives each model's probability, under the prior \code{"wide"} and equal
  odds, and checks it against the tree's timing and shape. \code{report} writes one HTML page, which
  loads nothing, of estimates, those checks, figures and methods.}
\usage{
compare(trees, model = NULL, species = NULL, sampling = NULL, exact = FALSE,
        replicates = 199, seed = 1, budget = NULL, ..., pool = FALSE,
        species_range = NULL, threads = NULL)

report(trees, file, figures = NULL, ..., pool = NULL, threads = NULL)
}
\arguments{
  \item{trees, species, sampling, species_range, threads}{As for \code{\link{estimate}}.}
  \item{model}{Any of \code{"bd"}, \code{"tdbd"}, \code{"ddd"} and \code{"pbd"}. The default is all
    four.}
  \item{exact}{Take the probabilities from marginal likelihoods, which \code{"pbd"} lacks, in place
    of a network, and add each model's maximum likelihood.}
  \item{replicates}{Simulated trees for each check of timing, from 19 to 9,999. 0 skips both checks.}
  \item{seed}{Of those trees.}
  \item{budget}{Seconds for each likelihood job. The default is 20, or 600 with \code{exact}.}
  \item{...}{\code{tolerance}, and those of the \link{selection}. For \code{report}, also the
    arguments of \code{compare}.}
  \item{pool}{Whether the trees of each file are a posterior sample, which gets one answer. By
    default \code{report} pools trees that look like one clade's, and the page says so.}
  \item{file}{The page to write.}
  \item{figures}{A folder to write each figure to as well, as SVG.}
}
\value{
  A data frame, invisibly from \code{report}, with a row for each tree and model:
  \code{probability}; the p-values \code{adequacy_timing} and \code{adequacy_shape}; for a subclade
  with a rate of its own, \code{shift_clade}, \code{shift_tips} and \code{shift_ratio};
  \code{log_marginal}, \code{loglik} and \code{aic} where they were computed; and \code{note}.
  The \code{status} is \code{"ok"}; \code{"inadequate"} if a p-value is 0.05 or less;
  \code{"unchecked"} without one for timing; or, with no
  probability and a warning, \code{"out_of_range"} or \code{"failed"}.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
compare(file, species = 80)[c("model", "probability", "adequacy_timing", "status")]

page <- tempfile(fileext = ".html")
report(file, page, species = 80)
unlink(page)
}
