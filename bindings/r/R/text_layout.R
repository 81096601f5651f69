# Numbers, paragraphs and tables as lines of text that fit a width.

# Returns the number of columns to print in, which is from 20 to 100.
page_width <- function(width) {
  if (is.null(width)) width <- getOption("width")
  if (!is_count(width)) fail("`width` must be a whole number of columns.")
  max(20, min(width, 100))
}

text_width <- function(text) {
  nchar(text, "width")
}

# Rounds to significant digits, and keeps the zeros at the end. NA becomes "".
number_text <- function(values, digits = 3) {
  size <- abs(signif(values, digits))
  is_plain <- is.finite(size) & size >= 1e-5 & size < 1e9
  decimals <- as.integer(ifelse(is_plain, pmax(0, digits - 1 - floor(log10(size))), 0))
  text <- ifelse(is_plain, sprintf("%.*f", decimals, values), sprintf("%.*g", digits, values))
  replace(text, is.na(values), "")
}

decimal_text <- function(values, decimals) {
  replace(sprintf("%.*f", decimals, values), is.na(values), "")
}

# Cuts text into pieces that are no wider than `width`, by the function `measure`.
cut_text <- function(text, width, measure = text_width) {
  if (measure(text) <= width) return(text)
  characters <- strsplit(text, "")[[1]]
  sizes <- measure(characters)
  piece <- integer(length(characters))
  used <- 0
  for (i in seq_along(characters)[-1]) {
    used <- used + sizes[i - 1]
    is_full <- used + sizes[i] > width
    piece[i] <- piece[i - 1] + is_full
    if (is_full) used <- 0
  }
  unname(vapply(split(characters, piece), paste, "", collapse = ""))
}

# Breaks one paragraph into lines. Unlike strwrap(), it cuts a word that is too long for a line,
# such as the name of a file.
wrap_text <- function(text, width, measure = text_width) {
  lines <- character()
  for (word in strsplit(text, " ", fixed = TRUE)[[1]]) {
    longer <- paste(lines[length(lines)], word)
    if (length(lines) > 0 && measure(longer) <= width) {
      lines[length(lines)] <- longer
    } else {
      lines <- c(lines, cut_text(word, width, measure))
    }
  }
  lines
}

# Returns a title as one line if that fits, and otherwise starts a line for each of its parts.
title_lines <- function(parts, width, measure = text_width, separator = " ") {
  whole <- paste(parts, collapse = separator)
  if (measure(whole) <= width) whole else unlist(lapply(parts, wrap_text, width, measure))
}

# Returns the lines of a paragraph that starts with `lead`, and is indented as far as that.
paragraph <- function(sentences, width, lead = "") {
  lines <- wrap_text(paste(sentences, collapse = " "), width - nchar(lead))
  sprintf("%s%s", ifelse(seq_along(lines) == 1, lead, strrep(" ", nchar(lead))), lines)
}

# Returns the lines of a table, given as a named list of columns of text. Empty columns are left
# out. A table that is too wide is printed in parts, which each repeat the first `keys` columns.
table_lines <- function(columns, width, keys = 1, lead = "  ") {
  columns <- columns[seq_along(columns) <= keys | vapply(columns, function(x) any(nzchar(x)), TRUE)]
  cells <- lapply(unname(Map(c, names(columns), columns)), function(text) {
    paste0(text, strrep(" ", max(text_width(text)) - text_width(text)))
  })
  sizes <- vapply(cells, function(text) text_width(text[1]) + 2, 0)
  room <- width - nchar(lead) + 2 - sum(sizes[seq_len(keys)])
  rest <- setdiff(seq_along(cells), seq_len(keys))
  lines <- NULL
  repeat {
    taken <- rest[cumsum(sizes[rest]) <= room | seq_along(rest) == 1]
    part <- do.call(paste, c(cells[c(seq_len(keys), taken)], sep = "  "))
    lines <- c(lines, if (!is.null(lines)) "", paste0(lead, part))
    rest <- setdiff(rest, taken)
    if (length(rest) == 0) return(unlist(lapply(trimws(lines, "right"), cut_text, width)))
  }
}
