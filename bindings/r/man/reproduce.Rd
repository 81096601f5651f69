\name{reproduce}
\alias{reproduce}
\title{Repeat a Study of Qin et al. (2024)}
\description{Runs one of the paper's studies, at a scale of your choice. An interrupted call goes on
  from its finished steps when it is repeated.}
\usage{
reproduce(study, folder, scale = 0.01, seed = 1, model = NULL, architecture = NULL,
          preset = NULL, trees = NULL, threads = NULL)
}
\arguments{
  \item{study}{\code{"accuracy"}, \code{"robustness"}, \code{"optimizers"}, \code{"rebalancing"},
    \code{"unseen"}, \code{"correlations"} or \code{"empirical"}.}
  \item{folder}{Where finished steps and networks are kept.}
  \item{scale}{The share of the paper's numbers of trees, from 0.001 to 1.}
  \item{seed}{Of all that is simulated and trained.}
  \item{model}{Only these of the study's models.}
  \item{architecture}{Train these in place of the paper's.}
  \item{preset}{Their sizes: \code{"compact"} (the default) or \code{"paper"}.}
  \item{trees}{For \code{"empirical"}: a folder of tree files.}
  \item{threads}{As for \code{\link{estimate}}.}
}
\value{A data frame with a row for each finding: \code{study}, \code{model}, \code{method},
  \code{group}, \code{parameter}, \code{measure}, \code{trees}, \code{refused} and \code{value}.}
\examples{
folder <- tempfile()
head(reproduce("correlations", folder, scale = 0.001, model = "bd"))
unlink(folder, recursive = TRUE)
}
