\name{write_dataset}
\alias{write_dataset}
\alias{read_dataset}
\alias{describe_dataset}
\title{Dataset Files}
\description{A dataset holds trees with their parameters and features, so that they are simulated
  once and trained on often. Trees pass the tests in the order of the arguments.}
\usage{
% usage

read_dataset(file)
describe_dataset(file)
}
\arguments{
  \item{file}{A dataset file.}
  % options
}
\value{\code{file}, invisibly; trees as from \code{simulate}; and a named vector.}
\examples{
file <- write_dataset(tempfile(), "bd", count = 20, prior = "paper", seed = 1)
describe_dataset(file)[c("model", "trees")]
unlink(file)
}
