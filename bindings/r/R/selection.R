# Which trees are analysed, and which part of each.

# Each name is quoted, so that any character may be in it.
tips_text <- function(tips) {
  if (is.null(tips)) return(NULL)
  if (is.factor(tips)) tips <- as.character(tips)
  if (!is.character(tips) || anyNA(tips)) fail("give tips by their names")
  paste(sprintf("'%s'", gsub("'", "''", tips, fixed = TRUE)), collapse = ",")
}

# Dropping no tip is harmless, but a clade of none must not pass for the whole tree.
selection <- function(burnin = NULL, thin = NULL, drop = NULL, clade = NULL) {
  list(
    burnin = burnin, thin = thin, drop = if (length(drop) > 0) tips_text(drop),
    clade = tips_text(clade)
  )
}

# The arguments `select` and `options`, from a list that holds both.
split_selection <- function(options) {
  selects <- names(options) %in% names(formals(selection))
  list(select = do.call(selection, options[selects]), options = options[!selects])
}
