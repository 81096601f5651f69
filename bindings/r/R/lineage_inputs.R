# Traits, and counts of species by subclade or by state, in every form that users have them.

# The arguments of a call whose `options` may hold these `tables`.
lineage_arguments <- function(trees, options, struct, species,
                              tables = c("traits", "clade_species")) {
  is_table <- names_of(options) %in% tables & !duplicated(names_of(options))
  given <- options[is_table]
  own <- list(
    traits = trait_columns(given[["traits"]], options[["trait"]]),
    clade_species = subclade_columns(given[["clade_species"]])
  )
  c(clade_arguments(trees, options[!is_table], struct, species), own)
}

is_file_name <- function(x) {
  is.character(x) && length(x) == 1 && is.null(names(x)) && is.null(dim(x))
}

# Says whether it is a vector, or a list of single values such as list(A = 1, B = 0).
is_single_values <- function(x) {
  if (is.atomic(x)) return(length(dim(x)) < 2)
  identical(class(x), "list") && all(lengths(x) == 1)
}

# Returns names or states as text. A whole number is written in full, and NaN is missing.
cell_text <- function(cells) {
  if (is.list(cells) && all(lengths(cells) == 1)) return(vapply(unname(cells), cell_text, ""))
  text <- if (is.numeric(cells)) sprintf("%.15g", cells + 0) else as.character(cells)
  replace(text, is.na(cells), NA)
}

# Returns the names of a vector's values, which are those of `things`.
value_names <- function(values, argument, things, example) {
  if (!all(nzchar(names_of(values)))) {
    fail("Name each value of `", argument, "` by its ", things, ", as in ", example, ".")
  }
  names_of(values)
}

# Row names are the tips' names, unless a column holds those.
with_tip_column <- function(table) {
  has_row_names <- is.data.frame(table) && is.character(attr(table, "row.names"))
  if (!has_row_names || "tip" %in% tolower(names(table))) return(as.list(table))
  tips <- row.names(table)
  c(list(tip = tips), Filter(function(cells) !identical(cell_text(cells), tips), as.list(table)))
}

# A vector of states becomes a table whose one trait has the name `trait`.
trait_columns <- function(traits, trait) {
  if (is.null(traits)) return(NULL)
  if (is_file_name(traits)) return(file_name(traits))
  if (is.matrix(traits)) traits <- as.data.frame(traits)
  if (is_single_values(traits)) {
    tips <- value_names(traits, "traits", "tip", "c(A = \"sea\", B = \"land\")")
    traits <- stats::setNames(list(tips, traits), c("tip", c(trait, "trait")[1]))
  }
  table_columns(if (is.list(traits)) lapply(with_tip_column(traits), cell_text) else traits)
}

subclade_columns <- function(counts) {
  if (length(counts) == 0) return(NULL)
  if (is_file_name(counts)) return(file_name(counts))
  if (is_single_values(counts) && !"clade" %in% names(counts)) {
    clades <- value_names(counts, "clade_species", "subclade", "c(\"A,B\" = 40)")
    counts <- list(clade = clades, species = unlist(counts, use.names = FALSE))
  }
  table_columns(counts)
}

by_state_text <- function(values) {
  if (length(values) == 0) return(NULL)
  if (is.character(values) && is.null(names(values))) return(commas(values))
  numbers <- unlist(values, use.names = FALSE)
  if (!all(nzchar(names_of(values)), lengths(values) == 1, is.numeric(numbers), !anyNA(numbers))) {
    fail("Give one number for each state, named by that state, as in c(sea = 120, land = 300).")
  }
  commas(paste0(names(values), "=", exact_text(numbers)))
}

chances_text <- function(chances) {
  if (!is.numeric(chances)) return(chances)
  if (!is.null(names(chances))) {
    fail("Give the chances in `root` without names, in the order in which the states are listed.")
  }
  commas(exact_text(chances))
}
