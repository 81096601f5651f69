# Which model fits best and whether any fits, as a table or as a page.

# The library's 0 leaves the choice to it.
pool_code <- function(pool) {
  if (is.null(pool)) return(0)
  if (!isTRUE(pool) && !isFALSE(pool)) fail("pool must be TRUE or FALSE")
  if (pool) 1 else -1
}

compare_arguments <- function(trees, model = NULL, species = NULL, sampling = NULL, ...,
                              pool = NULL, species_range = NULL) {
  options <- list(model = commas(model), pool = pool_code(pool), ...)
  clade_arguments(trees, c(options, range_options(species_range, species)), species, sampling)
}

compare <- function(trees, model = NULL, species = NULL, sampling = NULL, exact = FALSE,
                    replicates = 199, seed = 1, budget = NULL, ..., pool = FALSE,
                    species_range = NULL, threads = NULL) {
  arguments <- compare_arguments(
    trees, model, species, sampling,
    exact = exact, replicates = replicates, seed = seed, budget = budget, ...,
    pool = pool, species_range = species_range
  )
  warn_of_refusals(list2DF(run("compare", arguments, threads)))
}

report <- function(trees, file, figures = NULL, ..., pool = NULL, threads = NULL) {
  files <- list(path = file_name(file), figures = optional_file_name(figures))
  arguments <- c(compare_arguments(trees, ..., pool = pool), files)
  invisible(warn_of_refusals(list2DF(run("report", arguments, threads))))
}
