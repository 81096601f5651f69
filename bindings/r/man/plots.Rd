\name{plots}
\alias{plots}
\alias{plot.phylonn_estimate}
\alias{plot.phylonn_compare}
\alias{plot.phylonn_bootstrap}
\alias{plot.phylonn_lrtest}
\alias{autoplot.phylonn_estimate}
\alias{autoplot.phylonn_compare}
\alias{autoplot.phylonn_bootstrap}
\alias{autoplot.phylonn_lrtest}
\title{Plot Results}
\description{
  \code{plot} draws a result with base graphics. \code{autoplot} draws the same figure with ggplot2,
  so that you can change its theme or add to it. Load ggplot2 to use \code{autoplot}.

  Each model always has the same colour, from a palette that colour-blind readers can tell apart.
  Give the analysis a \code{unit}, such as \code{"Myr"}, to have it in the labels.

  \link{lineage_plots} describes the figures of \code{\link{shifts}} and \code{\link{traits}}.
}
\usage{
\method{plot}{phylonn_estimate}(x, model = NULL, ...)
\method{plot}{phylonn_compare}(x, model = NULL, ...)
\method{plot}{phylonn_bootstrap}(x, model = NULL, ...)
\method{plot}{phylonn_lrtest}(x, model = NULL, ...)

\method{autoplot}{phylonn_estimate}(object, model = NULL, named = NULL, xlim = NULL,
         size = NULL, ...)
\method{autoplot}{phylonn_compare}(object, model = NULL, named = NULL, xlim = NULL,
         size = NULL, ...)
\method{autoplot}{phylonn_bootstrap}(object, model = NULL, named = NULL, xlim = NULL,
         size = NULL, ...)
\method{autoplot}{phylonn_lrtest}(object, model = NULL, named = NULL, xlim = NULL,
         size = NULL, ...)
}
\arguments{
  \item{x, object}{A result of \code{\link{estimate}}, \code{\link{compare}},
    \code{\link{bootstrap}} or \code{\link{lrtest}}, or some of its rows.}
  \item{model}{The models to draw. By default all are drawn.}
  \item{named}{Whether to name each of several trees. By default they are named if the page has a
    third of an inch of height for each.}
  \item{xlim}{The range of the horizontal axis of every panel. Give the larger number first to
    reverse the axis. A plot of \code{compare} ignores it.}
  \item{size}{The width and the height of the page, in inches. The text is wrapped and the panels
    are arranged to suit it. The default is the size of the open device, or 7 by 7 if none is open.
    If you give \code{ggsave} a size, give the same one here.}
  \item{...}{\code{plot} takes \code{named} and \code{xlim} too, and the graphical parameters that
    are listed below. \code{autoplot} ignores them.}
}
\details{
  Each kind of result has its own figure.

  \describe{
    \item{\code{estimate}}{Each parameter has a panel, with a point for the estimate and a line for
      its interval. The symbol shows the row's status. A cross on a dotted line is an estimate that
      you should not report. An arrow without a point is a \code{K} for which only a lower bound is
      known. If the trees are named and there is room, the bound is written by the arrow.}
    \item{\code{compare}}{Bars show the models' probabilities, and a bar is pale if its model is
      inadequate or confounded. Two more panels show the p-values of the checks of fit.}
    \item{\code{bootstrap}}{For one tree, each parameter has a histogram of the replicates'
      estimates. Lines mark the estimate and the interval. For several trees, the panels show only
      the estimates and the intervals.}
    \item{\code{lrtest}}{For one tree, two histograms show the statistic on trees simulated from
      \code{"bd"} and from \code{"ddd"}. Lines mark your tree's statistic and the critical value.
      For several trees, one panel shows only those two values.}
  }

  A derived quantity is drawn only if you select it, as in \code{subset(x, parameter == "net")}.

  If there are too many trees to name, they are sorted by value and drawn as thin lines. To name
  them all, open a taller device, or give \code{named = TRUE}. If no tree has a result, the figure
  gives the reason instead. Rows whose \code{model} or \code{status} is \code{NA} are passed over,
  and it is an error if no row remains.

  The axis of \code{K} is logarithmic, and so is that of a rate that differs greatly among trees. In
  the data of a ggplot, the positions on such an axis are logarithms to base 10.
}
\section{Graphical parameters}{
  \describe{
    \item{\code{main}, \code{sub}}{The title, and a line of text at the foot of the figure.}
    \item{\code{xlab}, \code{ylab}}{A label under each panel, and one label to the left of all the
      panels.}
    \item{\code{log}}{Give \code{"x"} for logarithmic axes of values, or \code{""} for linear ones.
      A panel stays linear if its \code{xlim}, or else one of its estimates or statistics, is zero
      or negative. The upright axis is always linear. A plot of \code{compare} ignores this.}
    \item{\code{ylim}}{The values at the foot and at the top of each panel. In a histogram they are
      counts. Elsewhere the labelled rows are numbered from 1 at the top, so \code{c(2.5, 0.5)}
      shows the first two trees or models.}
    \item{\code{col}}{A colour for each model.}
    \item{\code{pch}}{A symbol for each kind of point, in the order of the key. One symbol replaces
      them all, and then the points no longer show the status.}
  }

  Other arguments are passed to \code{\link[graphics]{par}}, such as \code{family} for the font.
  Those that only \code{\link[graphics]{plot.default}} knows, such as \code{type} and \code{axes},
  are ignored.
}
\value{
  \code{plot} returns \code{x} invisibly, and leaves the graphical parameters as they were.
  \code{autoplot} returns a ggplot.
}
\examples{
file <- system.file("extdata", "simulated.nwk", package = "phylonn")
rates <- estimate(file, species = 80, unit = "Myr")
plot(rates)
plot(rates, model = "ddd", main = "Diversity dependence")

if (requireNamespace("ggplot2", quietly = TRUE)) {
  ggplot2::autoplot(compare(file, species = 80))
}
}
