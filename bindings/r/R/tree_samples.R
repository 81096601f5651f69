# Comparing, summarising and dating trees.

# A reference loses the same tips as the sample, but burn-in and thinning are the sample's alone.
reference_source <- function(trees, select) {
  c(tree_source(trees), list(select = select[setdiff(names(select), c("burnin", "thin"))]))
}

tree_distances <- function(reference, trees, ..., threads = NULL) {
  select <- selection(...)
  own <- list(select = select, reference = reference_source(reference, select))
  warn_of_refusals(list2DF(run("treedist", c(tree_source(trees), own), threads)))
}

consensus_tree <- function(trees, threshold = 0.5, rooted = FALSE, onto = NULL, min_support = 0.1,
                           ..., threads = NULL) {
  options <- list(threshold = threshold, rooted = rooted, min_support = min_support, ...)
  arguments <- c(tree_source(trees), split_selection(options))
  if (!is.null(onto)) arguments$onto <- reference_source(onto, arguments$select)
  result <- run("consensus", arguments, threads)
  structure(result$tree, splits = list2DF(result$splits))
}

date_trees <- function(trees, age, outgroup = NULL, keep_outgroup = FALSE, rooted = FALSE,
                       offset = NULL, ..., threads = NULL) {
  options <- list(
    age = age, outgroup = tips_text(outgroup), keep_outgroup = keep_outgroup, rooted = rooted,
    offset = offset, ...
  )
  result <- run("date", c(tree_source(trees), split_selection(options)), threads)
  dated_names <- result$rows$name[result$rows$status == "ok"]
  if (!all(is.na(dated_names))) names(result$trees) <- replace(dated_names, is.na(dated_names), "")
  structure(as_multi_phylo(result$trees), table = warn_of_refusals(list2DF(result$rows)))
}
