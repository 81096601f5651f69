\name{devices}
\alias{devices}
\title{The Processors that Networks Can Run On}
\description{
  Lists the devices that neural networks can run on, such as the CPU or a graphics card. Choose one
  with the option \code{phylonn.device}.

  The R package is built without support for graphics cards. It can still use an NVIDIA card if the
  same version of libphylonn is installed with its CUDA plugin, in a folder where the system looks
  for libraries.
}
\usage{
devices()
}
\value{
  A data frame with a row for each \code{device}. The \code{status} says whether it can be used, and
  the \code{note} gives details.
}
\examples{
devices()$device
}
