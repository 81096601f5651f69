# print() for the results of shifts() and traits(), each of which is one of several tables.

# Returns a column of text in which a value is shown only where its rows begin.
grouped_cells <- function(values) {
  text <- encodeString(replace(values, is.na(values), ""))
  replace(text, text == c("", text[-length(text)]), "")
}

estimate_columns <- function(rows, level) {
  columns <- list(parameter = encodeString(rows$parameter), estimate = number_text(rows$estimate))
  columns[[interval_name(level)]] <- interval_cells(rows)
  columns
}

branch_columns <- function(rows) {
  list(
    branch = encodeString(rows$branch), tips = as.character(rows$tips), age = number_text(rows$age)
  )
}

shift_columns <- function(rows) {
  c(
    lapply(rows[c("ratio", "jump_ratio")], number_text),
    list(support = decimal_text(rows$support, 2))
  )
}

# Returns the columns of text that show some rows of the table `kind`.
shown_columns <- function(rows, kind, level) {
  switch(kind,
    shifts = c(branch_columns(rows), shift_columns(rows)),
    tips = c(list(tip = grouped_cells(rows$tip)), estimate_columns(rows, level)),
    branches = c(
      branch_columns(rows), lapply(rows[c("lambda", "mu", "net")], number_text), shift_columns(rows)
    ),
    models = c(
      list(
        model = grouped_cells(rows$model),
        probability = replace(decimal_text(rows$probability, 3), duplicated(rows$model), "")
      ),
      estimate_columns(rows, level)
    ),
    states = c(list(state = grouped_cells(rows$state)), estimate_columns(rows, level)),
    nodes = c(
      branch_columns(rows),
      list(state = encodeString(rows$state), probability = decimal_text(rows$probability, 3))
    )
  )
}

# Returns the sentences that give the numbers that a tree's rows share, and its verdict lacks.
shared_sentences <- function(rows, kind) {
  first <- rows[1, ]
  about <- function(text, values) if (!anyNA(values)) do.call(sprintf, c(text, as.list(values)))
  switch(kind,
    models = about(
      "The average of the models has the p-values %.2g for timing and %.2g for shape.",
      c(first$adequacy_timing, first$adequacy_shape)
    ),
    states = c(
      about("The trait changed about %.1f times in this tree.", first$changes),
      about("The maximum log-likelihood is %.3f.", first$loglik)
    )
  )
}

branch_sentence <- "A branch is named by its tip, or by two tips whose common ancestor ends it."

table_legend <- function(kind) {
  switch(kind,
    shifts = c(
      branch_sentence, "The ratio divides the speciation rate of its tips by that of the other",
      "tips. The jump_ratio divides the rate just after the shift by that just before it. The",
      "support for a shift, on that branch or next to it, runs up to 1 but is not a probability."
    ),
    tips = "These are the rates today. The data say little about a tip's extinction rate mu.",
    branches = c(
      branch_sentence, "Its rates are means along it. It has ratios and a support only if it has",
      "a shift."
    ),
    models = c(
      "Under uniform all lineages are alike. Under jumps a lineage's rates change rarely and by",
      "much, and under drift they change often and by little."
    ),
    states = c(
      "The parameter lambda_ratio divides a state's speciation rate by that of the first state.",
      "Each q_to is the rate of change to another state."
    ),
    nodes = c(branch_sentence, "The probability is that of the state at the branch's young end.")
  )
}

print_lineages <- function(x, trees, n, width, ...) {
  if (!is_count(n) && !identical(n, Inf)) fail("`n` must be a whole number, or Inf.")
  kind <- table_kind(x)
  tree_lines <- function(rows, width) {
    shown <- rows[seq_len(min(nrow(rows), max(1, n))), ]
    notes <- tree_notes(shown, remarks_once = TRUE)
    is_empty <- kind == "shifts" && all(is.na(rows$branch))
    columns <- c(shown_columns(shown, kind, attr(x, "level")), list(status = notes$status))
    omission <- if (nrow(shown) < nrow(rows)) {
      text <- "This shows %d of the tree's %d rows. Use print(x, n = Inf) to see them all."
      sprintf(text, nrow(shown), nrow(rows))
    }
    if (is_empty) notes <- list(general = unique(unlist(remarks_of(rows))))
    c(
      verdict_lines(text_column(rows, "verdict"), width),
      if (!is_empty) table_lines(columns, width),
      sentence_lines(c(omission, shared_sentences(rows, kind)), width),
      note_lines(notes, width)
    )
  }
  legend <- function(rows) {
    others <- setdiff(names(attr(x, "tables")), kind)
    c(
      if (kind != "shifts" || !all(is.na(rows$branch))) {
        c(table_legend(kind), if (!kind %in% c("shifts", "nodes")) unit_sentence(rows))
      },
      if (length(others) > 0) {
        sprintf("Use table_of() to get the rows %s.", listed(dQuote(others, FALSE), "or"))
      }
    )
  }
  print_result(x, trees, width, tree_lines, legend, ...)
}

print.phylonn_shifts <- function(x, trees = 3, n = 24, width = NULL, ...) {
  print_lineages(x, trees, n, width, ...)
}

print.phylonn_traits <- print.phylonn_shifts
