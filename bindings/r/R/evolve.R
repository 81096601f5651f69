# Simulating alignments.

size_options <- function(name, size) {
  if (is.null(size)) return(NULL)
  if (!length(size) %in% 1:2 || !all(vapply(size, is_count, TRUE)) || any(size == 0)) {
    fail(paste(name, "must be a count, or the ends of a range, as in c(10, 50)"))
  }
  stats::setNames(as.list(size), paste0(name, c("", "_most"))[seq_along(size)])
}

evolve_options <- function(model = NULL, taxa = NULL, sites = NULL, alpha = NULL, gaps = NULL,
                           missing = NULL, jitter = NULL, varied = NULL, duplicates = NULL,
                           matrix = NULL) {
  options <- list(
    model = model, alpha = alpha, gaps = gaps, missing = missing, jitter = jitter, varied = varied,
    duplicates = duplicates, matrix = optional_file_name(matrix)
  )
  c(options, size_options("taxa", taxa), size_options("sites", sites))
}

evolve <- function(model = "lg", count = 1, taxa = NULL, sites = 500, alpha = NULL, gaps = 0,
                   missing = 0, jitter = 0, varied = FALSE, duplicates = FALSE, matrix = NULL,
                   tree = NULL, rate = 1, seed = NULL, threads = NULL) {
  if (!is_count(count)) fail("count must be a whole number")
  if (!is.null(tree) && !is.null(taxa)) fail("the tree sets the taxa, so leave out taxa")
  options <- evolve_options(
    model, taxa, sites, alpha, gaps, missing, jitter, varied, duplicates, matrix
  )
  arguments <- list(
    count = count, tree = if (!is.null(tree)) tree_source(tree),
    options = c(options, list(rate = rate, seed = seed_or_drawn(seed)))
  )
  result <- run("evolve", arguments, threads)
  structure(result$alignments, truth = as_multi_phylo(result$truth))
}
