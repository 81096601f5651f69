\name{devices}
\alias{devices}
\title{The Back Ends}
\description{Lists what networks can run on. The package is built without the CUDA plugin, but uses
  that of an installed libphylonn of the same version if the system's loader finds it.}
\usage{
devices()
}
\value{A data frame with \code{device}, \code{status} and \code{note}.}
\examples{
devices()$device
}
