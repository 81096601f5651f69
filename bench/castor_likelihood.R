# Time castor's BiSSE likelihood: Rscript castor_likelihood.R TREE TRAITS COLUMN RATES CALLS
#
# RATES is lambda0,lambda1,mu0,mu1,q01,q10. It prints the log-likelihood, and the CPU seconds of one
# call. fit_musse() prepares the tree before it calls a compiled routine. To leave that out of the
# time, a fit is started at RATES, the arguments of its first call are recorded, and the routine
# alone is called again.

arguments <- commandArgs(TRUE)
tree <- castor::read_tree(file = arguments[1])
traits <- utils::read.delim(arguments[2], row.names = 1)
rates <- as.numeric(strsplit(arguments[4], ",")[[1]])
calls <- as.integer(arguments[5])

name <- "get_MuSSE_loglikelihood_CPP"
package <- asNamespace("castor")
routine <- get(name, package)
recorded <- new.env()
record <- function(frame) {
  if (is.null(recorded$arguments)) recorded$arguments <- mget(names(formals(routine)), frame)
}
invisible(utils::capture.output(suppressMessages(
  trace(name, bquote(.(record)(environment())), where = package, print = FALSE)
)))
point <- list(
  birth_rates = rates[1:2], death_rates = rates[3:4],
  transition_matrix = rbind(c(-rates[5], rates[5]), c(rates[6], -rates[6]))
)
invisible(castor::fit_musse(
  tree, Nstates = 2, tip_pstates = traits[tree$tip.label, arguments[3]] + 1, first_guess = point,
  optim_max_iterations = 1, root_prior = "flat", root_conditioning = "crown", verbose = FALSE
))

time <- system.time(for (i in seq_len(calls)) result <- do.call(routine, recorded$arguments))
cat(sprintf("%.6f %g\n", result$loglikelihood, (time[["user.self"]] + time[["sys.self"]]) / calls))
