\name{phylonn-package}
\alias{phylonn-package}
\alias{phylonn}
\docType{package}
\title{Speciation and Extinction from Dated Trees}
\description{
  This package estimates rates of speciation and extinction from dated trees, and says whether a
  clade shows a limit to its diversity. It can also infer trees from aligned sequences.

  If you have a dated tree, start with \code{\link{estimate}}, or read \code{vignette("phylonn")}.
  \code{\link{compare}} says which model fits, and \code{\link{report}} puts everything on one page.
  \code{\link{shifts}} finds rates that differ between lineages, and \code{\link{traits}} asks
  whether a trait explains them. If you have an alignment, start with \code{\link{infer}} and
  \code{\link{date_trees}}.
}
\section{Models}{
  Every rate is per lineage and per unit of the tree's branch lengths.

  \describe{
    \item{\code{"bd"}}{Constant rates. Each lineage splits at the rate \code{lambda}, and dies out
      at the rate \code{mu}.}
    \item{\code{"tdbd"}}{Time-dependent speciation. At a given age before the present, the rate of
      speciation is \code{lambda * exp(alpha * age)}. So a positive \code{alpha} means that
      speciation has slowed. The rate of extinction \code{mu} is constant.}
    \item{\code{"ddd"}}{Diversity dependence. Speciation starts at the rate \code{lambda}, and falls
      as species accumulate. It equals the rate of extinction \code{mu} when there are \code{K}
      species.}
    \item{\code{"pbd"}}{Protracted speciation. A new lineage is incipient at first, and becomes a
      good species at the rate \code{lambda2}. Good species split at the rate \code{lambda1}, and
      die out at the rate \code{mu1}. For incipient lineages those rates are \code{lambda3} and
      \code{mu2}.}
  }

  The results also have quantities that follow from these parameters. The \code{net} rate of
  diversification is \code{lambda - mu}, and the \code{turnover} is \code{mu / lambda}. The
  \code{capacity_effect} is \code{(lambda - mu) / K}, which is the fall in speciation with each
  added species. The \code{duration} is the mean time that speciation takes.
}
\section{Options}{
  Set these with \code{\link[base]{options}}.

  \describe{
    \item{\code{phylonn.threads}}{The number of threads. The default is every core, and results do
      not depend on it. Set it to 1 inside \code{mclapply}.}
    \item{\code{phylonn.progress}}{Whether a long call shows its progress. By default it does so in
      an interactive session. You can interrupt a call either way.}
    \item{\code{phylonn.device}}{The device that neural networks run on. \code{\link{devices}} lists
      the names.}
  }
}
\section{Errors and warnings}{
  Errors have classes, so that \code{tryCatch} can tell them apart. The library's errors have the
  class \code{phylonn_error}. Each also has a class for its kind, such as \code{phylonn_argument},
  \code{phylonn_file}, \code{phylonn_format} or \code{phylonn_limit}.

  A tree that cannot be analysed does not stop a call. Its rows have no numbers, and their
  \code{note} says why. The call then gives one warning of the class \code{phylonn_refused}. A
  warning of the class \code{phylonn_remark} is about an input that was used, but that you should
  look at.
}
\section{Coming from other packages}{
  The table shows what to write here in place of a call or an argument of DDD, PBD, treestats or
  EvoNN. Where a row lists several values, they correspond in order.

  \tabular{ll}{
    \strong{there} \tab \strong{here} \cr
    \code{DDD::dd_ML}, \code{bd_ML}; \code{PBD::pbd_ML} \tab \code{estimate(tree, "ddd", method = "mle")} \cr
    \code{DDD::dd_loglik}, \code{bd_loglik}; \code{PBD::pbd_loglik} \tab \code{loglik(tree, "ddd", at)} \cr
    \code{DDD::dd_LR} \tab \code{lrtest(tree)} \cr
    \code{DDD::dd_sim}; \code{PBD::pbd_sim} \tab \code{simulate("ddd", at = ...)} \cr
    \code{missnumspec = m} \tab \code{species = tips + m} \cr
    \code{cond} 0, 1, 2 \tab \code{condition} "none", "survival", "size" \cr
    \code{soc} 2, 1 \tab \code{start} "crown", "stem" \cr
    \code{btorph} 0, 1 (their default) \tab \code{density} "times" (ours), "tree" \cr
    \code{ddmodel} 1, 1.3, 2, 3, 4 \tab \code{dependence} "speciation-linear",
      "speciation-ceiling", "speciation-power", "extinction-linear", "extinction-power" \cr
    \code{idparsfix}, \code{initparsopt} \tab \code{fix}, \code{initial} \cr
    \code{treestats::calc_all_stats} \tab \code{stats(tree)} \cr
    \code{EvoNN::nn_estimate} \tab \code{estimate(tree)}, or with \code{network = import_evonn(...)}
  }
}
\keyword{package}
