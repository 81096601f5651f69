\name{reproduce}
\alias{reproduce}
\title{Repeat a Study of Qin et al. (2024)}
\description{Runs one of the paper's studies, at a scale of your choice. An interrupted call goes on
  from its finished steps when it is repeated.}
\usage{
% usage
}
\arguments{
  \item{study}{\code{"accuracy"}, \code{"robustness"}, \code{"optimizers"}, \code{"rebalancing"},
    \code{"unseen"}, \code{"correlations"} or \code{"empirical"}.}
  % options
}
\value{A data frame with a row for each finding: \code{study}, \code{model}, \code{method},
  \code{group}, \code{parameter}, \code{measure}, \code{trees}, \code{refused} and \code{value}.}
\examples{
folder <- tempfile()
head(reproduce("correlations", folder, scale = 0.001, model = "bd"))
unlink(folder, recursive = TRUE)
}
