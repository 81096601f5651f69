# summary() for the results of analyses. A summary is a data frame over all the trees, and it prints
# with sentences that explain its columns.

# Calls `summarise` on each group of rows that share the columns `keys`, and binds what it gives.
summary_table <- function(rows, keys, summarise, legend) {
  rows <- plain_rows(rows)
  key <- do.call(paste, c(list(character(nrow(rows))), rows[keys]))
  parts <- lapply(unname(split(rows, factor(key, unique(key)))), function(group) {
    list2DF(c(as.list(group[1, keys, drop = FALSE]), trees = nrow(group), summarise(group)))
  })
  structure(do.call(rbind, parts), class = c("phylonn_summary", "data.frame"), legend = legend)
}

medians <- function(rows, columns) {
  lapply(rows[columns], function(values) as.double(stats::median(values, na.rm = TRUE)))
}

count_of <- function(rows, statuses) {
  sum(rows$status %in% statuses)
}

# Summarises the rows of estimate() or bootstrap(), by the medians of `columns`.
summarise_parameters <- function(object, columns) {
  require_one_unit(object)
  summarise <- function(rows) {
    c(
      ok = count_of(rows, "ok"), refused = sum(is.na(rows$estimate)),
      medians(rows[is_usable(rows), ], columns), used = sum(is_usable(rows)),
      inadequate = count_of(rows, "inadequate"), unbounded = count_of(rows, "unbounded")
    )
  }
  summary_table(object, c("model", "parameter"), summarise, c(
    sprintf("The columns %s are medians over the trees that were used.", listed(columns)),
    "A tree is not used if it was refused, if the model does not fit it (inadequate), if no limit",
    "was detected (unbounded), or if its status is confounded or unconverged. The other columns",
    "count trees.", unit_sentence(object)
  ))
}

summary.phylonn_estimate <- function(object, ...) {
  if (!is_whole(object)) return(NextMethod())
  summarise_parameters(object, c("estimate", "lower", "upper"))
}

summary.phylonn_bootstrap <- function(object, ...) {
  if (!is_whole(object)) return(NextMethod())
  summarise_parameters(object, c("estimate", "bias", "sd"))
}

# Says of each row of compare() whether its model is the most probable one for its tree.
is_most_probable <- function(rows) {
  probability <- replace(rows$probability, is.na(rows$probability), -1)
  probability >= 0 & probability == stats::ave(probability, tree_numbers(rows), FUN = max)
}

summary.phylonn_compare <- function(object, ...) {
  if (!is_whole(object)) return(NextMethod())
  object$is_best <- is_most_probable(object)
  summarise <- function(rows) {
    c(
      ok = count_of(rows, "ok"), inadequate = count_of(rows, "inadequate"),
      refused = count_of(rows, refusals), best = sum(rows$is_best),
      best_and_ok = sum(rows$is_best & rows$status == "ok"), medians(rows, "probability")
    )
  }
  summary_table(object, "model", summarise, c(
    "The column ok counts the trees that the model fits, and inadequate those that it does not.",
    "The column best counts the trees for which it is the most probable of these models, and",
    "best_and_ok those of them that it also fits. The probability is the median over the trees."
  ))
}

summary.phylonn_lrtest <- function(object, ...) {
  if (!is_whole(object)) return(NextMethod())
  summarise <- function(rows) {
    c(
      refused = sum(is.na(rows$p_value)), significant = sum(is_significant(rows), na.rm = TRUE),
      medians(rows[!is.na(rows$p_value), ], c("statistic", "p_value", "power"))
    )
  }
  summary_table(object, "model", summarise, c(
    "The column significant counts the trees for which the test rejects constant rates. It is not",
    "corrected for the number of tests. The statistic, p_value and power are medians over the",
    "trees."
  ))
}

# Whichever table a result is, its summary is of the shifts of its trees.
summary.phylonn_shifts <- function(object, ...) {
  if (!has_table(object, "shifts")) return(NextMethod())
  rows <- plain_rows(whole_table(object, "shifts"))
  numbers <- tree_numbers(rows)
  rows$shifts <- stats::ave(as.integer(!is.na(rows$branch)), numbers, FUN = sum)
  jump_ratio <- medians(rows, "jump_ratio")
  summarise <- function(rows) {
    c(
      refused = count_of(rows, refusals),
      rates_differ = sum(rows$differ >= differ_claimed_at, na.rm = TRUE),
      with_shifts = sum(rows$shifts > 0), shifts = sum(rows$shifts), medians(rows, "differ"),
      jump_ratio
    )
  }
  summary_table(rows[!duplicated(numbers), ], character(), summarise, c(
    "The column differ is the median probability that rates differ between lineages, and",
    sprintf("rates_differ counts the trees in which it reaches %g.", differ_claimed_at),
    "The column with_shifts counts the trees that have a shift, and shifts counts those shifts.",
    "Both include the weak shifts of trees whose rates are not shown to differ.",
    "The column jump_ratio is the median factor by which a shift multiplied the speciation rate."
  ))
}

# Whichever table a result is, its summary is of the rates of the states.
summary.phylonn_traits <- function(object, ...) {
  if (!has_table(object, "states")) return(NextMethod())
  rows <- plain_rows(whole_table(object, "states"))
  require_one_unit(rows)
  summarise <- function(rows) {
    c(
      refused = count_of(rows, refusals),
      rates_depend = sum(rows$dependent >= dependence_claimed_at, na.rm = TRUE),
      medians(rows[is_usable(rows), ], c("estimate", "lower", "upper"))
    )
  }
  summary_table(rows, c("trait", "state", "parameter"), summarise, c(
    "The columns estimate, lower and upper are medians over the trees. The column rates_depend",
    "counts the trees in which the probability that rates depend on the trait reaches",
    sprintf("%g.", dependence_claimed_at), unit_sentence(rows)
  ))
}

# Says of each row of a summary whether at least half of its trees with an answer have no limit.
# The median of the others would then pass for a typical limit.
is_mostly_unbounded <- function(x) {
  if (is.null(x[["unbounded"]])) return(logical(nrow(x)))
  (x$unbounded > 0 & x$unbounded >= x$used) %in% TRUE
}

unbounded_sentences <- function(x) {
  rows <- as.data.frame(x)[which(x[["unbounded"]] > 0), ]
  meaning <- ifelse(
    is_mostly_unbounded(rows), "so %s has no typical value, and its medians are not shown",
    "so the medians of %s describe only trees that have a limit"
  )
  meaning <- sprintf(meaning, encodeString(text_column(rows, "parameter")))
  sprintf(
    "No limit to diversity was detected in %d of %s, %s.",
    rows$unbounded, counted(rows$trees, "tree"), meaning
  )
}

print.phylonn_summary <- function(x, width = NULL, ...) {
  if (is.null(attr(x, "legend"))) {
    print(as.data.frame(x), width = width, ...)
    return(invisible(x))
  }
  width <- page_width(width)
  cells <- lapply(x, function(values) {
    text <- if (is.double(values)) number_text(values) else encodeString(as.character(values))
    text <- replace(text, is.na(values), "NA")
    replace(text, is.double(values) & is_mostly_unbounded(x), "-")
  })
  keys <- sum(names(x) %in% c("model", "trait", "state", "parameter"))
  limits <- if (any(x[["unbounded"]] > 0, na.rm = TRUE)) {
    c(paragraph(unbounded_sentences(x), width), "")
  }
  table <- table_lines(cells, width, keys, lead = "")
  writeLines(c(table, "", limits, paragraph(attr(x, "legend"), width)))
  invisible(x)
}
