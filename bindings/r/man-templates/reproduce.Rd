\name{reproduce}
\alias{reproduce}
\title{Repeat a Study of Qin et al. (2024)}
\description{
  Repeats one of the studies in Qin et al. (2024), which measured how well neural networks estimate
  rates of diversification. You can run it with fewer trees than the paper used. If a call is
  interrupted, make the same call again, and it goes on from the last finished step.
}
\usage{
% usage
}
\arguments{
  \item{study}{The name of the study. Choose from \code{"accuracy"}, \code{"robustness"},
    \code{"optimizers"}, \code{"rebalancing"}, \code{"unseen"}, \code{"correlations"} and
    \code{"empirical"}.}
  % options
}
\value{
  A data frame with a row for each measurement. The columns \code{study}, \code{model},
  \code{method}, \code{group} and \code{parameter} say what was measured. The column \code{measure}
  names the quantity, and \code{value} holds it. The columns \code{trees} and \code{refused} count
  the trees, and those that got no estimate.
}
\examples{
folder <- tempfile()
head(reproduce("correlations", folder, scale = 0.001, model = "bd"))
unlink(folder, recursive = TRUE)
}
