\name{compare}
\alias{compare}
\alias{report}
\title{Which Model Fits Best, and Whether Any Fits}
\description{\code{compare} gives each model's probability, under the prior \code{"wide"} and equal
  odds, and checks it against the tree's timing and shape. \code{report} writes one HTML page, which
  loads nothing, of estimates, those checks, figures and methods.}
\usage{
% usage
}
\arguments{
  \item{trees}{As for \code{\link{estimate}}.}
  \item{file}{The page to write.}
  % options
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
