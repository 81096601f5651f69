\name{table_of}
\alias{table_of}
\title{Another Table of the Same Analysis}
\description{
  One call of \code{\link{shifts}} or \code{\link{traits}} computes several tables, and returns the
  one that its argument \code{rows} chose. \code{table_of} gives any of them, without running the
  analysis again.
}
\usage{
table_of(object, rows)
}
\arguments{
  \item{object}{A result of \code{shifts} or \code{traits}, or some of its rows.}
  \item{rows}{The table to return. For \code{shifts} it is \code{"shifts"}, \code{"tips"},
    \code{"branches"} or \code{"models"}. For \code{traits} it is \code{"states"} or
    \code{"nodes"}.}
}
\value{
  A result of the same class, with all the rows of that table for the trees in \code{object}.
  \code{rbind} and \code{merge} drop the other tables, so take the table first and bind it
  afterwards.
}
\examples{
result <- shifts(system.file("extdata", "shifted.nwk", package = "phylonn"))
subset(table_of(result, "tips"), tip == "Fast_1")
table_of(result, "models")
}
