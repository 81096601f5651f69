\name{write_dataset}
\alias{write_dataset}
\alias{read_dataset}
\alias{describe_dataset}
\title{Dataset Files}
\description{A dataset holds trees with their parameters and features, so that they are simulated
  once and trained on often. Trees pass the tests in the order of the arguments.}
\usage{
write_dataset(file, model = NULL, trees = NULL, truth = attr(trees, "truth"),
              dataset = NULL, at = NULL, ranges = NULL, log = NULL, min_tips = NULL,
              max_tips = NULL, where = NULL, balance = NULL, class_tips = NULL,
              split = NULL, rest = NULL, statistics = FALSE, seed = NULL, ...,
              threads = NULL)

read_dataset(file)
describe_dataset(file)
}
\arguments{
  \item{file}{A dataset file.}
  \item{model, trees, truth, dataset}{Where the trees come from, as for \code{\link{train}}.}
  \item{at, ranges, log, seed, threads}{As for \code{\link{simulate}}.}
  \item{min_tips, max_tips}{Keep trees of these sizes.}
  \item{where}{And with parameters in these ranges, as \code{list(lambda = c(0.3, 2.7))}.}
  \item{balance, class_tips}{Keep so many of each size class, which is 100 tips wide by default.}
  \item{split}{Keep this share of what is left.}
  \item{rest}{A second dataset file, for all that are left out.}
  \item{statistics}{Whether to cache the 54 statistics too.}
  \item{...}{\code{count} and the other arguments of \code{simulate}; or with \code{trees}, those
    that \code{train} then takes.}
}
\value{\code{file}, invisibly; trees as from \code{simulate}; and a named vector.}
\examples{
file <- write_dataset(tempfile(), "bd", count = 20, prior = "paper", seed = 1)
describe_dataset(file)[c("model", "trees")]
unlink(file)
}
