# Comparing, summarising and dating trees.

# A reference loses the same tips as the sample, but burn-in and thinning are the sample's alone.
reference_source <- function(trees, select) {
  c(tree_source(trees), list(select = select[setdiff(names(select), c("burnin", "thin"))]))
}

do_tree_distances <- function(..., reference, trees, threads) {
  select <- as_fields(list(...), "select")
  own <- list(select = select, reference = reference_source(reference, select))
  warn_of_refusals(list2DF(run("treedist", c(tree_source(trees), own), threads)))
}

do_consensus_tree <- function(..., trees, onto, threads) {
  arguments <- c(tree_source(trees), split_selection(list(...), "consensus"))
  if (!is.null(onto)) arguments$onto <- reference_source(onto, arguments$select)
  result <- run("consensus", arguments, threads)
  structure(result$tree, splits = list2DF(result$splits))
}

do_date_trees <- function(..., trees, threads) {
  result <- run("date", c(tree_source(trees), split_selection(list(...), "date")), threads)
  dated_names <- result$rows$name[result$rows$status == "ok"]
  if (!all(is.na(dated_names))) names(result$trees) <- replace(dated_names, is.na(dated_names), "")
  structure(as_multi_phylo(result$trees), table = warn_of_refusals(list2DF(result$rows)))
}
