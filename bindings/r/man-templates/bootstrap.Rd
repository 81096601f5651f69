\name{bootstrap}
\alias{bootstrap}
\alias{replicates}
\alias{figures}
\title{The Parametric Bootstrap}
\description{
  Shows how far an estimate can be expected to err. The function estimates the parameters of your
  tree, and simulates new trees with those estimates as the truth. These trees are called
  replicates. It then estimates the parameters of each replicate in the same way.

  The replicates show the bias and the spread of the method. They are not a posterior, so take the
  interval that you report from \code{\link{estimate}}.
}
\usage{
% usage

replicates(object)
figures(object)
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  \item{object}{A result of \code{bootstrap}, or some of its rows. \code{replicates} also takes a
    result of \code{\link{lrtest}}.}
  % options
}
\value{
  \code{bootstrap} returns a data frame with a row for each tree, model and parameter. The columns
  that describe the tree and the assumptions are as in \code{\link{estimate}}. These are the others.

  \describe{
    \item{\code{estimate}, \code{status}, \code{note}}{The estimate from your tree, and whether you
      can report it. The bootstrap takes recent splits as they are, so the estimate is that of
      \code{estimate(recent = "none")}.}
    \item{\code{mean}, \code{median}, \code{sd}}{The mean, the median and the standard deviation of
      the replicates' estimates.}
    \item{\code{bias}}{The \code{mean} less the \code{estimate}.}
    \item{\code{lower}, \code{upper}}{The ends of the central interval of the replicates'
      estimates.}
    \item{\code{replicates}, \code{refused}}{The numbers of replicates that gave an estimate, and
      that gave none.}
  }

  \code{replicates} returns a data frame with the \code{estimate} from each replicate, for the rows
  of \code{object}.

  \code{figures} returns a data frame with a row for each figure of the replicates. It holds the
  figure's \code{name}, its \code{caption}, and its drawing as \code{svg}.
}
\seealso{
  \link{results} describes how to print, summarise and subset the result, and \link{plots} how to
  draw it.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
spread <- bootstrap(file, "ddd", species = 80, unit = "Myr", replicates = 100, seed = 1)
spread
plot(spread)
quantile(replicates(subset(spread, parameter == "K"))$estimate)
}
