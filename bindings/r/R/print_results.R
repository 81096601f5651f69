# print() for the results of estimate(), compare(), bootstrap() and lrtest().

# Returns the columns that say which row is which. A model is named only where its rows begin, and
# its method only if the result has several.
parameter_keys <- function(rows, result) {
  model <- encodeString(rows$model)
  if (length(unique(result$method)) > 1) model <- paste0(model, " (", rows$method, ")")
  branch <- text_column(rows, "branch")
  parameter <- ifelse(is.na(branch), rows$parameter, paste(rows$parameter, "at", branch))
  is_repeated <- model == c("", model[-length(model)])
  list(model = replace(model, is_repeated, ""), parameter = encodeString(parameter))
}

estimate_cells <- function(rows) {
  ifelse(rows$status == "unbounded", "-", number_text(rows$estimate))
}

limit_sentence <- function(rows) {
  if (any(rows$status == "unbounded")) "No limit to diversity was detected, so K has no estimate."
}

interval_cells <- function(rows) {
  ends <- paste(number_text(rows$lower), "to", number_text(rows$upper))
  replace(ends, is.na(rows$lower) | rows$status == "fixed", "")
}

first_rows_of_fits <- function(rows) {
  rows[!duplicated(rows[c("model", "method")]) & !rows$status %in% refusals, ]
}

likelihood_sentences <- function(rows) {
  fits <- first_rows_of_fits(rows)
  maxima <- fits[!is.na(fits$aic), ]
  exact <- fits[!is.na(text_column(fits, "ess")), ]
  c(
    sprintf(
      "The maximum log-likelihood of %s is %.3f, and its AIC is %.2f.",
      maxima$model, maxima$loglik, maxima$aic
    ),
    sprintf("The effective sample size (ESS) of %s is %.0f.", exact$model, exact$ess)
  )
}

print.phylonn_estimate <- function(x, trees = 3, width = NULL, ...) {
  tree_lines <- function(rows, width) {
    notes <- tree_notes(rows)
    intervals <- interval_cells(rows)
    is_bound <- rows$status == "unbounded" & !is.na(rows$lower)
    intervals[is_bound] <- bound_text(rows$lower[is_bound])
    columns <- c(parameter_keys(rows, x), list(estimate = estimate_cells(rows)))
    columns[[interval_name(attr(x, "level"))]] <- intervals
    c(
      verdict_lines(text_column(rows, "verdict"), width),
      table_lines(c(columns, list(status = notes$status)), width, keys = 2),
      sentence_lines(c(limit_sentence(rows), likelihood_sentences(rows)), width),
      note_lines(notes, width)
    )
  }
  legend <- function(rows) c(unit_sentence(rows), model_sentence(rows), method_sentences(rows))
  print_result(x, trees, width, tree_lines, legend, ...)
}

print.phylonn_compare <- function(x, trees = 3, width = NULL, ...) {
  tree_lines <- function(rows, width) {
    notes <- tree_notes(rows, remarks_once = TRUE)
    columns <- list(
      model = encodeString(rows$model), probability = decimal_text(rows$probability, 3),
      "timing p" = number_text(rows$adequacy_timing, 2),
      "shape p" = number_text(rows$adequacy_shape, 2),
      "log-likelihood" = decimal_text(rows$loglik, 3), AIC = decimal_text(rows$aic, 2),
      status = notes$status
    )
    c(
      verdict_lines(text_column(rows, "verdict"), width), table_lines(columns, width),
      note_lines(notes, width)
    )
  }
  legend <- function(rows) {
    c(
      "A probability only ranks a model among the others, so the most probable one may still not",
      "fit. The two p-values check each model against the timing of the tree's splits and against",
      sprintf("its shape. A p-value of %g or less says that the model does not fit.", misfit_p),
      model_sentence(rows)
    )
  }
  print_result(x, trees, width, tree_lines, legend, ...)
}

# The rows of bootstrap() have no verdict of the library's.
bootstrap_verdict <- function(rows) {
  models <- unique(rows$model[rows$status == "inadequate"])
  if (length(models) == 0) return(NULL)
  text <- ngettext(
    length(models), "The model %s does not fit this tree, so do not report its rates.",
    "The models %s do not fit this tree, so do not report their rates.",
    domain = NA
  )
  sprintf(text, listed(models))
}

print.phylonn_bootstrap <- function(x, trees = 3, width = NULL, ...) {
  tree_lines <- function(rows, width) {
    notes <- tree_notes(rows)
    spread <- list(bias = number_text(rows$bias, 2), sd = number_text(rows$sd, 2))
    spread[[interval_name(attr(x, "level"))]] <- interval_cells(rows)
    spread <- lapply(spread, replace, rows$status == "unbounded", "")
    columns <- c(parameter_keys(rows, x), list(estimate = estimate_cells(rows)), spread)
    fits <- first_rows_of_fits(rows)
    asked <- counted(fits$replicates + fits$refused, "replicate")
    counts <- sprintf("Under %s, %d of %s gave an estimate.", fits$model, fits$replicates, asked)
    c(
      verdict_lines(as.character(bootstrap_verdict(rows)), width),
      table_lines(c(columns, list(status = notes$status)), width, keys = 2),
      sentence_lines(c(limit_sentence(rows), counts), width), note_lines(notes, width)
    )
  }
  legend <- function(rows) {
    c(
      "A replicate is a tree that was simulated with the estimates as its true parameters. The",
      "bias, sd and interval describe the estimates from those trees. They show how the method",
      "errs, and they are not a posterior.",
      unit_sentence(rows), model_sentence(rows), method_sentences(rows)
    )
  }
  print_result(x, trees, width, tree_lines, legend, ...)
}

lrtest_verdict <- function(row, alpha) {
  level <- if (is.null(alpha)) "the chosen level" else sprintf("the level %g", alpha)
  p <- number_text(row$p_value, 2)
  if (is.infinite(row$critical)) {
    text <- paste(
      "The test cannot reject constant rates at %s (p = %s), because there are too few usable",
      "replicates. Ask for more."
    )
  } else if (is_significant(row)) {
    text <- paste(
      "The test rejects constant rates in favour of diversity dependence at %s (p = %s). A",
      "slowdown with another cause can give this result too, so see what compare() says."
    )
  } else {
    text <- paste(
      "The test does not reject constant rates at %s (p = %s), so it finds no evidence of",
      "diversity dependence."
    )
  }
  sprintf(text, level, p)
}

print.phylonn_lrtest <- function(x, trees = 10, width = NULL, ...) {
  tree_lines <- function(row, width) {
    values <- c(
      "log-likelihood of bd" = decimal_text(row$loglik_bd, 3),
      "log-likelihood of ddd" = decimal_text(row$loglik_ddd, 3),
      statistic = decimal_text(row$statistic, 3), "critical value" = decimal_text(row$critical, 3),
      "p-value" = number_text(row$p_value, 2), power = decimal_text(row$power, 2),
      replicates = format(row$replicates), "replicates without a fit" = format(row$refused)
    )
    values <- values[nzchar(values)]
    c(
      verdict_lines(lrtest_verdict(row, attr(x, "alpha")), width),
      table_lines(list(quantity = names(values), value = values), width),
      note_lines(list(general = unlist(remarks_of(row))), width)
    )
  }
  legend <- function(rows) {
    c(
      "The statistic is the gain in log-likelihood from constant rates (bd) to diversity",
      "dependence (ddd). It is compared with that of replicates, which are trees simulated from",
      "the fitted bd. It is significant if it passes the critical value.",
      if (!all(is.na(rows$power))) {
        "The power is the share of trees simulated from the fitted ddd that pass that value."
      }
    )
  }
  print_result(x, trees, width, tree_lines, legend, ...)
}
