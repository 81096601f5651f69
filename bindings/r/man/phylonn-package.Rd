\name{phylonn-package}
\alias{phylonn-package}
\alias{phylonn}
\docType{package}
\title{Speciation and Extinction from Dated Trees}
\description{
  Start with \code{\link{estimate}} or \code{\link{report}}, or \code{vignette("phylonn")}. Rates are always per lineage and
  per unit of the tree's own branch lengths. From an alignment, start with \code{\link{infer}}
  and \code{\link{date_trees}}.
}
\section{Models}{
  \describe{
    \item{\code{"bd"}}{Constant rates: \code{lambda}, \code{mu}.}
    \item{\code{"tdbd"}}{Speciation of \code{lambda * exp(alpha * age)}, and constant \code{mu}.}
    \item{\code{"ddd"}}{Diversity dependence: \code{lambda}, \code{mu}, and \code{K}, at which the
      two rates balance.}
    \item{\code{"pbd"}}{Protracted speciation: initiation by good and by incipient lineages
      (\code{lambda1}, \code{lambda3}), completion (\code{lambda2}), and their extinction
      (\code{mu1}, \code{mu2}).}
  }
}
\section{Options}{
  \describe{
    \item{\code{phylonn.threads}}{The default is every core. Results do not depend on it. Inside
      \code{mclapply}, set it to 1.}
    \item{\code{phylonn.progress}}{Whether a long call shows its progress. The default is
      \code{interactive()}. An interrupt stops a call either way.}
    \item{\code{phylonn.device}}{A name from \code{\link{devices}}.}
  }
}
\section{Conditions}{
  The library's errors have the class \code{phylonn_error}, and one such as
  \code{phylonn_argument}, \code{phylonn_file}, \code{phylonn_format} or \code{phylonn_limit}. A tree
  that gets no numbers is no error: its rows say why, and there is one warning of the class
  \code{phylonn_refused}.
}
\section{Coming from other packages}{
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
    \code{ddmodel} 1, 1.3, 2, 3, 4 \tab \code{dependence}, in the order of \code{\link{loglik}} \cr
    \code{idparsfix}, \code{initparsopt} \tab \code{fix}, \code{initial} \cr
    \code{treestats::calc_all_stats} \tab \code{stats(tree)} \cr
    \code{EvoNN::nn_estimate} \tab \code{estimate(tree)}, or with \code{network = import_evonn(...)}
  }
}
\keyword{package}
