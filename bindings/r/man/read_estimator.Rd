\name{read_estimator}
\alias{read_estimator}
\alias{write_estimator}
\alias{bundled_estimator}
\alias{import_evonn}
\alias{plot.phylonn_estimator}
\alias{print.phylonn_estimator}
\alias{summary.phylonn_estimator}
\title{Trained Networks and Their Files}
\description{
  These functions read and write the neural networks that \code{\link{estimate}} uses.
  \code{bundled_estimator} returns one of those that come with the package. \code{import_evonn}
  reads the published networks of the package EvoNN.

  A network is an ordinary R object, so \code{saveRDS} and \code{mclapply} keep it whole. To use it
  from Python or the command line, write it to a file with \code{write_estimator}.
  \code{read_estimator} reads such a file.

  \code{summary} lists a network's properties. \code{plot} draws its loss, which measures its
  errors, after each pass through the training trees. The validation loss is measured on trees that
  it did not learn from. If that rises while the training loss falls, the network needs more trees.
}
\usage{
read_estimator(file)
write_estimator(network, file)
bundled_estimator(model, prior = NULL, architecture = NULL)
import_evonn(gnn, lstm, model)

\method{plot}{phylonn_estimator}(x, ...)
\method{print}{phylonn_estimator}(x, ...)
\method{summary}{phylonn_estimator}(object, ...)
}
\arguments{
  \item{file}{The name of a network's file.}
  \item{network, x, object}{A network from \code{\link{train}}, or from one of these functions.}
  \item{model, prior, architecture}{These choose the network, as they do in \code{\link{estimate}}.}
  \item{gnn, lstm}{The names of the two files that hold EvoNN's published weights for \code{"bd"} or
    \code{"ddd"}. Each must be converted to the format safetensors.}
  \item{...}{For \code{plot}, graphical parameters.}
}
\value{
  \code{read_estimator}, \code{bundled_estimator} and \code{import_evonn} return a network.
  \code{write_estimator} returns \code{file} invisibly.
}
\examples{
file <- write_estimator(bundled_estimator("bd"), tempfile())
read_estimator(file)
unlink(file)
}
