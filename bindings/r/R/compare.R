# Which model fits best and whether any fits, as a table or as a page.

# The library's 0 leaves the choice to it.
pool_code <- function(pool) {
  if (is.null(pool)) return(0)
  if (!isTRUE(pool) && !isFALSE(pool)) fail("`pool` must be TRUE or FALSE.")
  if (pool) 1 else -1
}

# `gather` makes the arguments from the options. That of a report also reads tables of traits.
compare_arguments <- function(..., trees, species, pool, species_range = NULL,
                              gather = clade_arguments) {
  options <- c(list(pool = pool_code(pool), ...), range_options(species_range, species))
  gather(trees, options, "compare", species)
}

do_compare <- function(..., threads) {
  as_result(run("compare", compare_arguments(...), threads), "compare")
}

do_report <- function(..., file, figures, threads) {
  files <- list(path = file_name(file), figures = optional_file_name(figures))
  arguments <- c(compare_arguments(..., gather = lineage_arguments), files)
  invisible(as_result(run("report", arguments, threads), "compare"))
}
