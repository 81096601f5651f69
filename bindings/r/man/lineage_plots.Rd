\name{lineage_plots}
\alias{lineage_plots}
\alias{plot.phylonn_shifts}
\alias{plot.phylonn_traits}
\alias{autoplot.phylonn_shifts}
\alias{autoplot.phylonn_traits}
\title{Plot Shifts, the Rates of States, and Ancestral States}
\description{
  \code{plot} draws a result of \code{\link{shifts}} or \code{\link{traits}} with base graphics.
  \code{autoplot} draws the same figure with ggplot2. Load ggplot2 to use \code{autoplot}.
}
\usage{
\method{plot}{phylonn_shifts}(x, rate = "lambda", ...)
\method{plot}{phylonn_traits}(x, ...)

\method{autoplot}{phylonn_shifts}(object, rate = "lambda", named = NULL, xlim = NULL,
         size = NULL, ...)
\method{autoplot}{phylonn_traits}(object, named = NULL, xlim = NULL, size = NULL, ...)
}
\arguments{
  \item{x, object}{A result of \code{shifts} or \code{traits}, or some of its rows.}
  \item{rate}{The rate that colours the branches: \code{"lambda"}, \code{"mu"} or \code{"net"}.}
  \item{named}{Whether to name the tips of a tree, or each of several trees. By default they are
    named if the page has room for them.}
  \item{xlim}{The range of the horizontal axis. For a tree it holds two ages, as in
    \code{c(10, 0)}.}
  \item{size}{The width and the height of the page in inches, as in \link{plots}.}
  \item{...}{\code{plot} takes \code{named} and \code{xlim} too, and the graphical parameters that
    \link{plots} lists. For \code{shifts}, \code{col} gives the colours that the scale runs through,
    from slow to fast. \code{autoplot} ignores them.}
}
\details{
  \describe{
    \item{\code{shifts} of one tree}{Whichever table the result is, the figure shows the tree with
      each branch coloured by its mean rate. The scale spans at least an eightfold range, so a
      tree whose rates hardly differ has nearly one colour. For \code{"net"} it spans at least twice
      the median speciation rate. A dot marks each shift. The dot is hollow if the probability that
      rates differ is below 0.95. If the tips are too many to name, the shifts of the larger clades
      get labels, and the others get smaller dots.}
    \item{\code{shifts} of several trees}{A point for each tree shows the probability that its rates
      differ. Select the rows of one tree to draw it, as in \code{subset(x, tree == 2)}.}
    \item{the \code{"states"} of \code{traits}}{Each parameter has a panel, with a point and an
      interval for each state. A rate of change between states is drawn only if you select it, as in
      \code{subset(x, startsWith(parameter, "q_to_"))}.}
    \item{the \code{"nodes"} of \code{traits}}{Each branch of one tree has the colour of its state
      at its young end. It is grey if no state has a probability of 0.8 or more. If there is room,
      a bar at each split shows the probability of each state.}
  }
}
\value{
  \code{plot} returns \code{x} invisibly, and leaves the graphical parameters as they were.
  \code{autoplot} returns a ggplot.
}
\examples{
result <- shifts(system.file("extdata", "shifted.nwk", package = "phylonn"), unit = "Myr")
plot(result)
plot(result, rate = "net", col = c("grey70", "black"))

if (requireNamespace("ggplot2", quietly = TRUE)) {
  ggplot2::autoplot(result)
}
}
