\name{read_estimator}
\alias{read_estimator}
\alias{write_estimator}
\alias{bundled_estimator}
\alias{import_evonn}
\alias{plot.phylonn_estimator}
\alias{print.phylonn_estimator}
\alias{summary.phylonn_estimator}
\title{Trained Networks and Their Files}
\description{A network is plain data, so \code{saveRDS} and \code{mclapply} keep it whole. A weight
  file serves Python and the command too. \code{summary} gives what it records, and \code{plot} its
  losses in training.}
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
  \item{file}{A weight file.}
  \item{network, x, object}{A network.}
  \item{model, prior, architecture}{As for \code{\link{estimate}}.}
  \item{gnn, lstm}{The published weights of EvoNN for \code{"bd"} or \code{"ddd"}, each saved as
    safetensors.}
  \item{...}{For \code{plot}, graphical parameters.}
}
\value{A network. \code{write_estimator} gives \code{file}, invisibly.}
\examples{
file <- write_estimator(bundled_estimator("bd"), tempfile())
read_estimator(file)
unlink(file)
}
