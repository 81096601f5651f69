# What all printed results share. Each tree gets a heading, a verdict, a table and its notes. What
# the numbers assume follows the last tree.

is_pooled <- function(row) {
  is.na(row$tree) && !is.na(tree_sizes(row))
}

heading_lines <- function(rows, width) {
  first <- rows[1, ]
  name <- text_column(first, "name")
  source <- c(
    if (!is.na(first$file)) encodeString(first$file),
    if (!is.na(first$tree)) paste("tree", first$tree), if (is_pooled(first)) "pooled trees"
  )
  title <- paste0(toString(source), if (!is.na(name)) paste0(" (", encodeString(name), ")"))
  title_lines(c(title, tree_facts(first)), width, separator = ": ")
}

# Returns the size and the age of a tree in words, or NULL if the tree could not be read.
tree_facts <- function(row) {
  tips <- tree_sizes(row)
  if (is.na(tips)) return(NULL)
  age <- stats::na.omit(c(number_text(row$crown_age), shared_unit(row)))
  paste0(
    tips, " tips", if (isTRUE(row$species > tips)) paste(" of", row$species, "species"),
    if (isTRUE(row$crown_age > 0)) paste(c(", crown age", age), collapse = " ")
  )
}

remarks_of <- function(rows) {
  strsplit(encodeString(ifelse(is.na(rows$note), "", rows$note)), " | ", fixed = TRUE)
}

# Sorts out the remarks in a tree's notes. A note starts with the reason for its row's status,
# unless that is "ok". Any other remark is `general` if every model has it, or if the library gives
# such remarks only once. The rest are `numbered`, and each row's `status` cites them.
tree_notes <- function(rows, remarks_once = FALSE) {
  remarks <- remarks_of(rows)
  others <- Map(function(own, is_ok) if (is_ok) own else own[-1], remarks, rows$status == "ok")
  by_model <- lapply(split(others, encodeString(text_column(rows, "model"))), unlist)
  general <- unique(Reduce(if (remarks_once) union else intersect, by_model))
  cited <- lapply(remarks, setdiff, general)
  numbered <- unique(unlist(cited))
  cite <- function(own) paste(sprintf(" [%d]", match(own, numbered)), collapse = "")
  status <- paste0(encodeString(rows$status), vapply(cited, cite, ""))
  list(status = status, numbered = numbered, general = general)
}

note_lines <- function(notes, width) {
  leads <- c(
    sprintf("  [%d] ", seq_along(notes$numbered)), rep("  Note: ", length(notes$general))
  )
  unlist(Map(paragraph, c(notes$numbered, notes$general), width, leads), use.names = FALSE)
}

verdict_lines <- function(verdicts, width) {
  verdicts <- encodeString(unique(verdicts[!is.na(verdicts)]))
  unlist(lapply(verdicts, function(verdict) c(paragraph(verdict, width, "  "), "")))
}

sentence_lines <- function(sentences, width) {
  unlist(lapply(encodeString(as.character(sentences)), paragraph, width, "  "))
}

# A tree that no model could be fitted to has no table.
refusal_lines <- function(rows, width) {
  reasons <- unique(unlist(remarks_of(rows)))
  text <- sprintf("This tree has no results (%s).", toString(unique(rows$status)))
  c(sentence_lines(text, width), note_lines(list(general = reasons), width))
}

# `tree_lines` is a function that lays out one tree, and `legend` one that gives sentences about
# the rows that were shown.
print_result <- function(x, trees, width, tree_lines, legend, ...) {
  if (!is_whole(x)) {
    print(as.data.frame(x), width = width, ...)
    return(invisible(x))
  }
  if (!is_count(trees) && !identical(trees, Inf)) fail("`trees` must be a whole number, or Inf.")
  width <- page_width(width)
  numbers <- tree_numbers(x)
  shown <- plain_rows(x)[numbers <= trees, ]
  for (rows in split(shown, numbers[numbers <= trees])) {
    lay_out <- if (all(rows$status %in% refusals)) refusal_lines else tree_lines
    writeLines(c(heading_lines(rows, width), lay_out(rows, width), ""))
  }
  if (max(numbers) > trees) {
    rest <- "Use summary() for an overview, or print(x, trees = Inf) to see them all."
    count <- sprintf("This shows %d of the %d trees.", trees, max(numbers))
    writeLines(c(paragraph(c(count, rest), width), ""))
  }
  answered <- shown[!shown$status %in% refusals, ]
  if (nrow(answered) > 0) {
    assumptions <- paragraph(assumption_sentences(answered), width)
    writeLines(c(paragraph(legend(answered), width), if (length(assumptions) > 0) "", assumptions))
  }
  invisible(x)
}
