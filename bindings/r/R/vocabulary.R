# What the models, parameters and statuses mean, for the tables and the plots to share.

# The colours are from the palette of Okabe and Ito, as in the library's own figures.
built_in_models <- data.frame(
  row.names = c("bd", "tdbd", "ddd", "pbd"),
  title = c(
    "constant rates", "time-dependent speciation", "diversity dependence", "protracted speciation"
  ),
  colour = c("#0072B2", "#E69F00", "#009E73", "#CC79A7")
)

derived_parameters <- c("net", "turnover", "capacity_effect", "duration")

# A row with one of these statuses has no numbers.
refusals <- c("failed", "out_of_range", "unusable")

# A row with one of these statuses has numbers that should not be reported.
objections <- c("inadequate", "confounded")

# A check of fit rejects a model if its p-value is this or less.
misfit_p <- 0.025

# Rates are said to differ between lineages, or to depend on a trait, from these probabilities on.
differ_claimed_at <- 0.95
dependence_claimed_at <- 0.9

# Says of each row whether it has a finished estimate, which can go into a median.
is_usable <- function(rows) {
  !rows$status %in% c(refusals, objections, "unbounded", "unconverged")
}

is_built_in <- function(models) {
  models %in% row.names(built_in_models)
}

# Returns the models once each, with the built-in ones first and in their usual order.
ordered_models <- function(models) {
  c(intersect(row.names(built_in_models), models), unique(models[!is_built_in(models)]))
}

model_titles <- function(models) {
  titles <- paste0(models, " (", built_in_models[models, "title"], ")")
  ifelse(is_built_in(models), titles, encodeString(models))
}

# Returns the unit of time that the rows share, or NA if they do not all name the same one.
shared_unit <- function(rows) {
  units <- unique(text_column(rows, "unit"))
  if (length(units) == 1 && !is.na(units)) encodeString(units) else NA_character_
}

# Rates in different units cannot share an axis or a median.
require_one_unit <- function(rows) {
  units <- unique(stats::na.omit(text_column(rows, "unit")))
  if (length(units) < 2) return(invisible())
  fail(
    "These rows have different units of time (", toString(encodeString(units)), "), so their ",
    "rates cannot be put together. Select the rows of one unit."
  )
}

# Returns the unit of a parameter in words. It is "" for a model of the user's own.
parameter_unit <- function(rows) {
  if (size_column(rows) == "tips" && !all(is_built_in(rows$model))) return("")
  time <- shared_unit(rows)
  if (is.na(time)) time <- "unit of time"
  switch(rows$parameter[1],
    K = "species",
    alpha = paste("per", time),
    turnover = "",
    lambda_ratio = "",
    duration = if (is.na(shared_unit(rows))) "units of time" else time,
    capacity_effect = paste("per lineage per", time, "per species"),
    paste("per lineage per", time)
  )
}

rows_of_model <- function(object, model) {
  require_whole(object)
  if (!all(model %in% object$model)) {
    fail("This result has no such model. Choose among ", toString(unique(object$model)), ".")
  }
  plain_rows(object)[is.null(model) | object$model %in% model, ]
}

# Returns the rows of the models' own parameters, without what is derived from them.
parameter_rows <- function(object, model) {
  rows <- rows_of_model(object, model)
  rows[!(is_built_in(rows$model) & rows$parameter %in% derived_parameters), ]
}

# Says of each row of lrtest() whether it rejects constant rates, or NA if there was no test. The
# critical value stands for the level of significance, and statistics closer than 1e-6 are tied.
is_significant <- function(rows) {
  rows$statistic > rows$critical + 1e-6
}

# Returns "95% interval", or just "interval" if the level is not known.
interval_name <- function(level) {
  if (is.null(level)) "interval" else sprintf("%g%% interval", 100 * level)
}

bound_text <- function(lower) {
  paste("at least", number_text(lower))
}

# Returns "1 tree" or "3 trees".
counted <- function(count, noun) {
  paste0(count, " ", noun, ifelse(count == 1, "", "s"))
}

# Returns "a", "a and b" or "a, b and c".
listed <- function(words, conjunction = "and") {
  last <- length(words)
  if (last < 2) words else paste(toString(words[-last]), conjunction, words[last])
}
