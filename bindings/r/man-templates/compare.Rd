\name{compare}
\alias{compare}
\alias{report}
\title{Which Model Fits Best, and Whether Any Fits}
\description{
  \code{compare} gives the probability of each model for a tree. It takes the models as equally
  likely before the tree is seen, and uses the prior \code{"wide"} for their parameters.

  The most probable model may still be wrong, so each model also gets two checks of fit. The check
  of timing asks whether the model can give the ages of the tree's splits. The check of shape asks
  whether some subclade has split faster or more slowly than the model allows.

  \code{report} writes the estimates, the checks, figures and a paragraph of methods to one HTML
  page. The page needs no other file and no connection. If rates differ among clades, it leads with
  the result of \code{\link{shifts}}. With the argument \code{traits}, it adds the result of
  \code{\link{traits}}.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  \item{file}{The name of the HTML file to write.}
  % options
}
\value{
  Both functions return a data frame with a row for each tree and model, and \code{report} does so
  invisibly. The columns that describe the tree and the assumptions are as in
  \code{\link{estimate}}. These are the others.

  \describe{
    \item{\code{probability}}{The probability of the model, among those that were compared.}
    \item{\code{adequacy_timing}, \code{adequacy_shape}}{The p-values of the two checks. A value of
      0.025 or less says that the model does not fit.}
    \item{\code{shift_clade}, \code{shift_tips}, \code{shift_ratio}}{If the shape does not fit,
      these describe the subclade that stands out. They hold tips whose common ancestor it is, its
      number of tips, and its rate of splitting divided by that of the rest. You can give
      \code{shift_clade} as the argument \code{clade}.}
    \item{\code{log_marginal}, \code{loglik}, \code{aic}}{The log marginal likelihood, the maximum
      log-likelihood and the AIC. Ask for them with \code{exact = TRUE}.}
    \item{\code{status}}{This is \code{"ok"} if the model fits, and \code{"inadequate"} if it does
      not. It is \code{"unchecked"} if the timing could not be checked. The model \code{"pbd"} is
      \code{"confounded"} if it is the most probable one, because missing young species look the
      same. A row that is \code{"out_of_range"} or \code{"failed"} has no probability.}
    \item{\code{note}, \code{verdict}}{The reason for the status, and a conclusion for the tree.
      Only the first row of each tree has the verdict.}
  }
}
\seealso{
  \link{results} describes how to print, summarise and subset the result, and \link{plots} how to
  draw it.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
models <- compare(file, species = 80, unit = "Myr")
models
plot(models)

page <- tempfile(fileext = ".html")
report(file, page, species = 80, unit = "Myr")
unlink(page)
}
