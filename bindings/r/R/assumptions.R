# Sentences that say what a result's numbers assume.

assumption_phrases <- list(
  start = c(crown = "starts at the crown", stem = "starts at the stem"),
  condition = c(
    survival = "takes it as given that the first lineages survived",
    size = "takes the clade's survival and its size as given",
    none = "does not take the clade's survival as given"
  ),
  dependence = c(
    "speciation-linear" = "speciation falls linearly as species accumulate",
    "speciation-ceiling" = "speciation falls linearly and reaches zero at K species",
    "speciation-power" = "speciation falls as a power of the number of species",
    "extinction-linear" = "extinction rises linearly as species accumulate",
    "extinction-power" = "extinction rises as a power of the number of species"
  ),
  density = c(times = "the ages of the splits", tree = "the whole tree"),
  recent = c(
    auto = "allow for recent splits that are missing or misdated",
    none = "take the tree's recent splits as complete and correctly dated"
  )
)

# Returns the phrase for a column's value, or NULL if it has none. Results that were bound together
# may each have assumed something else, and then the phrase names every value.
assumed <- function(rows, column) {
  values <- unique(stats::na.omit(text_column(rows, column)))
  if (length(values) == 0) return(NULL)
  phrases <- assumption_phrases[[column]][values]
  phrases <- listed(ifelse(is.na(phrases), encodeString(values), phrases), "or")
  if (length(values) > 1) paste0(phrases, " (see the column ", column, ")") else unname(phrases)
}

assumption_sentences <- function(rows) {
  clauses <- c(assumed(rows, "start"), assumed(rows, "condition"))
  c(
    if (length(clauses) > 0) sprintf("The analysis %s.", paste(clauses, collapse = ", and ")),
    sprintf("Under ddd, %s.", assumed(rows, "dependence")),
    sprintf("The likelihood is the probability of %s.", assumed(rows, "density")),
    recent_sentence(rows)
  )
}

# Names the models that take the tree as flawless, if only some rows do.
recent_sentence <- function(rows) {
  recent <- text_column(rows, "recent")
  if (!all(c("auto", "none") %in% recent)) {
    return(sprintf("The results %s.", assumed(rows, "recent")))
  }
  models <- listed(encodeString(unique(rows$model[recent %in% "none"])))
  sprintf(
    "The results %s, except for some or all of those under %s.",
    assumption_phrases$recent[["auto"]], models
  )
}

unit_sentence <- function(rows) {
  unit <- shared_unit(rows)
  sprintf("Rates are per lineage per %s.", if (is.na(unit)) "unit of branch length" else unit)
}

model_sentence <- function(rows) {
  models <- ordered_models(rows$model)
  start <- if (length(models) == 1) "The model is" else "The models are"
  paste0(start, " ", listed(model_titles(models)), ".")
}

method_sentences <- function(rows) {
  sources <- c(nn = "a neural network", exact = "the exact posterior", mle = "maximum likelihood")
  methods <- intersect(names(sources), rows$method)
  if (length(methods) == 1) return(sprintf("The estimates come from %s.", sources[methods]))
  sprintf("The method %s is %s.", methods, sources[methods])
}
