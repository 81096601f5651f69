\name{results}
\alias{results}
\alias{print.phylonn_estimate}
\alias{print.phylonn_compare}
\alias{print.phylonn_bootstrap}
\alias{print.phylonn_lrtest}
\alias{print.phylonn_shifts}
\alias{print.phylonn_traits}
\alias{summary.phylonn_estimate}
\alias{summary.phylonn_compare}
\alias{summary.phylonn_bootstrap}
\alias{summary.phylonn_lrtest}
\alias{summary.phylonn_shifts}
\alias{summary.phylonn_traits}
\alias{print.phylonn_summary}
\title{Print, Summarise and Subset Results}
\description{
  \code{print} shows each tree with its verdict, a table and its notes. A number in brackets ties a
  row of the table to a note. The last paragraphs say what the numbers mean, and what they assume.

  \code{summary} gives an overview of many trees.
}
\usage{
\method{print}{phylonn_estimate}(x, trees = 3, width = NULL, ...)
\method{print}{phylonn_compare}(x, trees = 3, width = NULL, ...)
\method{print}{phylonn_bootstrap}(x, trees = 3, width = NULL, ...)
\method{print}{phylonn_lrtest}(x, trees = 10, width = NULL, ...)
\method{print}{phylonn_shifts}(x, trees = 3, n = 24, width = NULL, ...)
\method{print}{phylonn_traits}(x, trees = 3, n = 24, width = NULL, ...)

\method{summary}{phylonn_estimate}(object, ...)
\method{summary}{phylonn_compare}(object, ...)
\method{summary}{phylonn_bootstrap}(object, ...)
\method{summary}{phylonn_lrtest}(object, ...)
\method{summary}{phylonn_shifts}(object, ...)
\method{summary}{phylonn_traits}(object, ...)
\method{print}{phylonn_summary}(x, width = NULL, ...)
}
\arguments{
  \item{x, object}{A result of \code{\link{estimate}}, \code{\link{compare}},
    \code{\link{shifts}}, \code{\link{traits}}, \code{\link{bootstrap}} or \code{\link{lrtest}}, or
    some of its rows. \code{x} can also be its summary.}
  \item{trees}{The number of trees to print. Give \code{Inf} to print them all.}
  \item{n}{The number of rows to print for each tree. Give \code{Inf} to print them all.}
  \item{width}{The number of columns to print in. The default is the option \code{width}. A value is
    raised to 20 or lowered to 100 if it lies outside that range.}
  \item{...}{These are passed on if the result is treated as a plain data frame.}
}
\details{
  A result is a data frame, so \code{subset}, \code{head}, \code{rbind}, \code{merge},
  \code{write.csv} and \code{saveRDS} work on it. Use \code{as.data.frame} to see all its columns. A
  result that has lost a column that these methods need is printed, summarised and plotted as a
  plain data frame.

  Only the first row of each tree holds the \code{verdict}. When you select rows with \code{[} or
  \code{subset}, the verdict moves to the first of that tree's rows that you keep.

  The \code{\link{samples}} and \code{\link{replicates}} of a result follow the rows that you
  select, and \code{\link{table_of}} gives the other tables for the trees that you select.
  \code{rbind} and \code{merge} drop all of these.
}
\value{
  \code{print} returns \code{x} invisibly. \code{summary} returns a data frame, and prints it with
  an explanation of its columns.

  For \code{estimate}, the summary has a row for each model and parameter, in the order in which
  they first appear. It gives the medians of \code{estimate}, \code{lower} and \code{upper} over the
  trees. The medians leave out the rows without numbers, and those whose status is
  \code{"inadequate"}, \code{"confounded"}, \code{"unconverged"} or \code{"unbounded"}. The column
  \code{used} counts the trees that remain. So the median of \code{K} describes only the trees in
  which a limit was detected. If at least as many trees are unbounded as are used, that median is
  not a typical limit. The data frame still holds it, but a dash is printed in its place.

  For \code{bootstrap}, it gives the medians of \code{estimate}, \code{bias} and \code{sd} in the
  same way.

  For \code{compare}, it has a row for each model. It counts the trees that the model fits, and
  those for which the model is the most probable.

  For \code{lrtest}, it counts the trees for which the test is significant.

  For \code{shifts}, it counts the trees whose rates differ between lineages, and their shifts, and
  gives the median \code{jump_ratio} of those shifts. For
  \code{traits}, it gives the medians for each state and parameter, and counts the trees whose rates
  depend on the trait. Both do so whichever table \code{rows} chose.
}
\seealso{
  \link{plots} describes how to draw a result.
}
\examples{
trees <- simulate("bd", 20, at = c(lambda = 0.4, mu = 0.1), age = 10, seed = 1)
rates <- estimate(trees, "bd", unit = "Myr", method = "nn")
print(rates, trees = 1)
summary(rates)
subset(rates, tree == 2 & parameter == "net")
}
