\name{shifts}
\alias{shifts}
\title{Find Rates That Differ Between Lineages}
\description{
  Estimates whether and where the rates of speciation and extinction changed in a dated tree. A
  lasting change in the rates of one lineage and its descendants is called a shift. The function
  also gives the rates of every tip and every branch, with intervals.

  The answer is an average over three models, weighted by their probabilities. Under
  \code{"uniform"} all lineages are alike. Under \code{"jumps"} a lineage's rates change rarely and
  by much, and under \code{"drift"} they change often and by little.

  A subclade that was sampled less completely than the rest looks slower than it is. Give
  \code{clade_species} if your tree has one.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  % options
}
\value{
  The data frame that \code{rows} chose. One call computes all four tables, and
  \code{\link{table_of}} gives you the others. In every table, \code{tree_tips} is the number of
  tips in the whole tree, and \code{status} and \code{note} say how far to trust the row.

  A \code{branch} is named by its tip, or by two tips whose common ancestor ends it. You can give
  such a name as the argument \code{clade}. Its \code{tips} and \code{age} are those of that
  ancestor.

  \describe{
    \item{\code{"shifts"}}{A row for each shift, or one row without a \code{branch} if the tree has
      none. The column \code{differ} is the probability that rates differ between lineages.
      \code{lambda_inside} and \code{lambda_outside} are the speciation rates of the clade's tips
      and of the other tips, and \code{ratio} divides the first by the second.
      \code{jump_ratio} divides the speciation rate just after the shift by that just before it.
      Prefer it if one shift lies within the clade of another. \code{support} is the
      evidence for a shift on the branch or next to it. It runs up to 1, but is not a probability.
      The first row of each tree has a \code{verdict}.}
    \item{\code{"tips"}}{Three rows for each \code{tip}, with its rates \code{"lambda"}, \code{"mu"}
      and \code{"net"} today. Each has an \code{estimate}, and an interval from \code{lower} to
      \code{upper}. The data say little about a tip's extinction rate.}
    \item{\code{"branches"}}{A row for each branch, with the mean rates \code{lambda}, \code{mu} and
      \code{net} along it, and their intervals. Under the model \code{"jumps"}, \code{probability}
      is the chance of a jump on the branch, and \code{bayes_factor} says how far the data raised
      its odds. \code{node} numbers the nodes from 0 at the root, and \code{parent} is the node
      above.}
    \item{\code{"models"}}{A row for each \code{parameter} of each \code{model}, with the model's
      \code{probability}. \code{adequacy_timing} and \code{adequacy_shape} are the p-values of the
      checks of fit, as in \code{\link{compare}}. They are \code{NA} unless \code{rows} is
      \code{"models"} or you give \code{replicates}.}
  }
}
\seealso{
  \link{lineage_plots} describes how to draw the result, and \link{results} how to print, summarise
  and subset it. \code{\link{traits}} asks whether a trait explains the differences.
}
\examples{
file <- system.file("extdata", "shifted.nwk", package = "phylonn")
result <- shifts(file, unit = "Myr")
result
plot(result)
head(coef(result)) # the rates of the tips

annotated <- tempfile(fileext = ".nex")
shifts(file, rows = "tips", tree_out = annotated)
unlink(annotated)
}
