# Simulating alignments.

size_options <- function(name, size) {
  if (is.null(size)) return(NULL)
  if (!length(size) %in% 1:2 || !all(vapply(size, is_count, TRUE)) || any(size == 0)) {
    fail("`", name, "` must be a count, or the two ends of a range, as in c(10, 50).")
  }
  stats::setNames(as.list(size), paste0(name, c("", "_most"))[seq_along(size)])
}

evolve_fields <- function(..., taxa = NULL, sites = NULL) {
  c(as_fields(list(...), "evolve"), size_options("taxa", taxa), size_options("sites", sites))
}

do_evolve <- function(..., count, tree, taxa, seed, threads) {
  if (!is_count(count)) fail("`count` must be a whole number.")
  if (!is.null(tree) && !is.null(taxa)) {
    fail("The tips of `tree` are the taxa, so leave out `taxa`.")
  }
  arguments <- list(
    count = count, tree = if (!is.null(tree)) tree_source(tree),
    options = evolve_fields(..., taxa = taxa, seed = seed_or_drawn(seed))
  )
  result <- run("evolve", arguments, threads)
  structure(result$alignments, truth = as_multi_phylo(result$truth))
}
