# Which trees are analysed, and which part of each.

# Each name is quoted, so that any character may be in it.
tips_text <- function(tips) {
  if (is.null(tips)) return(NULL)
  if (is.factor(tips)) tips <- as.character(tips)
  if (!is.character(tips) || anyNA(tips)) {
    fail("Give tips by their names, in a character vector without NA.")
  }
  paste(sprintf("'%s'", gsub("'", "''", tips, fixed = TRUE)), collapse = ",")
}

# A clade needs two tips, so one string is a list of them, such as compare()'s `shift_clade`.
clade_text <- function(tips) {
  text <- tips_text(tips)
  if (length(tips) == 1) as.character(tips) else text
}

# Dropping no tip is harmless, whereas a clade of none must not pass for the whole tree.
optional_tips_text <- function(tips) {
  if (length(tips) > 0) tips_text(tips)
}

column_text <- function(column) {
  if (!is.null(column)) as.character(column)
}

# The arguments `select` and `options`, from a list that holds the selection and those of `struct`.
split_selection <- function(options, struct) {
  selects <- is_option_of(options, "select")
  list(
    select = as_fields(options[selects], "select"), options = as_fields(options[!selects], struct)
  )
}
