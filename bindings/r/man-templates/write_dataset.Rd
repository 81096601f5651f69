\name{write_dataset}
\alias{write_dataset}
\alias{read_dataset}
\alias{describe_dataset}
\title{Dataset Files}
\description{
  A dataset file holds simulated trees with their true parameters, in the form that a network reads.
  With one, you simulate the trees once and can \code{\link{train}} on them many times.

  \code{write_dataset} makes such a file. Several of its arguments choose which trees to keep, and
  they are applied in the order in which they are listed. \code{read_dataset} reads the trees back,
  and \code{describe_dataset} says what a file holds.
}
\usage{
% usage

read_dataset(file)
describe_dataset(file)
}
\arguments{
  \item{file}{The name of a dataset file.}
  % options
}
\value{
  \code{write_dataset} returns \code{file} invisibly. \code{read_dataset} returns trees with their
  parameters, as \code{\link{simulate}} does. \code{describe_dataset} returns a named vector of the
  file's properties.
}
\examples{
file <- write_dataset(tempfile(), "bd", count = 20, prior = "paper", seed = 1)
describe_dataset(file)[c("model", "trees")]
unlink(file)
}
