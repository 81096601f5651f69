# Which trees are analysed, and which part of each.

# Each name is quoted, so that any character may be in it.
tips_text <- function(tips) {
  if (is.null(tips)) return(NULL)
  if (is.factor(tips)) tips <- as.character(tips)
  if (!is.character(tips) || anyNA(tips)) fail("give tips by their names")
  paste(sprintf("'%s'", gsub("'", "''", tips, fixed = TRUE)), collapse = ",")
}

# A clade needs two tips, so one string is a list of them, such as compare()'s `shift_clade`.
clade_text <- function(tips) {
  text <- tips_text(tips)
  if (length(tips) == 1) as.character(tips) else text
}

# Dropping no tip is harmless, but a clade of none must not pass for the whole tree.
selection <- function(burnin = NULL, thin = NULL, drop = NULL, clade = NULL, tree_column = NULL,
                      drop_extinct = NULL) {
  list(
    burnin = burnin, thin = thin, drop = if (length(drop) > 0) tips_text(drop),
    clade = clade_text(clade), tree_column = if (!is.null(tree_column)) as.character(tree_column),
    drop_extinct = drop_extinct
  )
}

# The arguments `select` and `options`, from a list that holds both.
split_selection <- function(options) {
  selects <- names(options) %in% names(formals(selection))
  list(select = do.call(selection, options[selects]), options = options[!selects])
}
