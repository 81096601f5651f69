\name{simulate}
\alias{simulate}
\alias{evaluate}
\title{Simulate Trees, and Measure Errors on Them}
\description{
  \code{simulate} makes random trees from a model of diversification. In each tree, both lineages of
  the first split survive to the present.

  \code{evaluate} estimates the parameters of trees whose true parameters are known, and measures
  the errors. Use the two together to see what a tree like yours can tell.

  This \code{simulate} hides the one in the package stats. If you give it anything but a model of
  diversification, it passes the call on to that one.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Trees whose true parameters are known, in any form that \code{\link{estimate}}
    takes.}
  % options
}
\value{
  \code{simulate} returns a \code{multiPhylo}. Its attribute \code{truth} is a data frame with the
  parameters of each tree. The models \code{"uniform"}, \code{"jumps"}, \code{"drift"},
  \code{"independent"} and \code{"dependent"} add two more data frames. The attribute \code{tips}
  has each tip's true \code{lambda}, \code{mu} and \code{state}. The attribute \code{shifts} has the
  \code{branch}, \code{tips}, \code{age} and \code{ratio} of each true jump in the rates.

  \code{evaluate} returns a data frame with a row for each model, parameter and \code{group} of
  trees. The group \code{"all"} has every tree, and the others divide the trees by size and by
  sampling.

  \describe{
    \item{\code{trees}, \code{refused}}{The number of trees, and the number that got no estimate.}
    \item{\code{mae}, \code{rmse}, \code{log_mae}}{The mean absolute error, the root mean squared
      error, and the mean absolute error of the logarithm.}
    \item{\code{bias}}{The mean of the estimate less the truth.}
    \item{\code{level}, \code{coverage}}{The level of the intervals, and the share of them that hold
      the true value. The two should be close.}
  }
}
\examples{
set.seed(1)
trees <- simulate("ddd", 50, at = c(lambda = 0.8, mu = 0.1, K = 40))
head(attr(trees, "truth"))
subset(evaluate(trees, method = "nn"), group == "all")
}
