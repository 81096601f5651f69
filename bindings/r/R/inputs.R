# Trees, tables and parameters, in every form that users have them, as the C side takes them.

is_newick <- function(text) {
  !file.exists(text) & grepl("^\\s*\\(|\\(.*;", text, useBytes = TRUE)
}

file_name <- function(path) {
  if (!is.character(path) || length(path) != 1 || is.na(path)) fail("give one file name")
  path.expand(path)
}

optional_file_name <- function(path) {
  if (!is.null(path)) file_name(path)
}

# A list with `paths`, `text` or `trees`.
tree_source <- function(trees) {
  if (length(trees) == 0) fail("no trees were given")
  is_plain_list <- identical(class(trees), "list")
  if (is_plain_list && all(vapply(trees, is.character, TRUE))) trees <- unlist(trees)
  if (!is.character(trees)) return(list(trees = tree_list(trees)))
  if (anyNA(trees)) fail("a tree or its file name is NA")
  is_text <- suppressWarnings(is_newick(trees))
  if (all(is_text)) return(list(text = paste(trees, collapse = "\n")))
  if (any(is_text)) return(list(trees = tree_list(as.list(trees))))
  absent <- trees[!file.exists(trees)]
  if (length(absent) > 0) fail(paste0(absent[1], ": no such file"), 3)
  list(paths = path.expand(trees))
}

# Each is a phylo or its branching times.
tree_list <- function(trees) {
  if (inherits(trees, "phylo")) return(list(trees))
  if (is.numeric(trees) && is.null(dim(trees))) return(list(as.double(trees)))
  if (is.character(trees)) return(run("read_trees", tree_source(trees)))
  if (!is.list(trees) || is.data.frame(trees)) {
    fail(paste("cannot take", class(trees)[1], "as trees"))
  }
  labels <- attr(trees, "TipLabel") # ape's compressed form
  trees <- unclass(trees)
  if (!is.null(labels)) trees <- lapply(trees, `[[<-`, "tip.label", labels)
  unlist(lapply(trees, tree_list), recursive = FALSE, use.names = FALSE)
}

as_multi_phylo <- function(trees) {
  structure(as.list(trees), class = "multiPhylo")
}

table_columns <- function(table) {
  if (is.character(table)) return(file_name(table))
  if (!is.list(table)) fail(paste("cannot take", class(table)[1], "as a table"))
  lapply(table, function(cells) if (is.numeric(cells)) as.double(cells) else as.character(cells))
}

# The arguments of a call, with the trees, the selection among them, and their counts of species.
clade_arguments <- function(trees, options, species, sampling) {
  if (!is.null(sampling) && !isTRUE(sampling > 0)) {
    fail("sampling must be one number above 0; for each tree, give species")
  }
  options$sampling <- sampling
  if (!is.numeric(species)) {
    table <- if (!is.null(species)) table_columns(species)
    return(c(tree_source(trees), split_selection(options), list(species = table)))
  }
  species <- in_order_of(trees, species)
  if (length(species) != 1) {
    return(c(counted_source(trees, species, options), split_selection(options)))
  }
  if (!isTRUE(species >= 1)) fail("species must be a count; for a share, use sampling")
  c(tree_source(trees), split_selection(c(options, species = as.double(species))))
}

range_options <- function(ends, species) {
  if (is.null(ends)) return(NULL)
  if (!is.null(species)) fail("give species or species_range, not both")
  if (length(ends) != 2 || !all(vapply(ends, is_count, TRUE)) || any(ends == 0)) {
    fail("species_range must be two whole numbers, as in c(80, 120)")
  }
  list(species = ends[[1]], species_most = if (ends[[2]] != ends[[1]]) ends[[2]])
}

# A file goes by its path if that is among `wanted`, and otherwise by its base name.
tree_names <- function(trees, wanted) {
  if (inherits(trees, "phylo") || is.numeric(trees)) return(NULL)
  are_files <- is.character(trees) && all(suppressWarnings(file.exists(trees)))
  if (!is.null(names(trees)) || !are_files) return(names(trees))
  ifelse(trees %in% wanted, trees, basename(trees))
}

# Named counts go by the trees' names or files, where the trees have any.
in_order_of <- function(trees, species) {
  own <- tree_names(trees, names(species))
  is_plain <- is.null(names(species)) || is.null(own) || identical(own, names(species))
  if (is_plain) return(species)
  places <- match(own, names(species))
  if (anyNA(places)) fail(sprintf("no count of species is named '%s'", own[is.na(places)][1]))
  if (anyDuplicated(names(species))) fail("two counts of species have the same name")
  species[places]
}

# The keys for `count` values: of the files if they are as many, or of every tree, selected or not.
keys_of <- function(source, count) {
  if (count > 0 && length(source$paths) == count) return(list(file = source$paths))
  keys <- run("check", source)[c(if (!is.null(source$paths)) "file", "tree")]
  if (count != length(keys$tree)) {
    fail(sprintf("%d counts of species for %d trees in all", count, length(keys$tree)))
  }
  keys
}

# A table of the counts, with the `file` and `tree` by which the library knows each tree.
counted_source <- function(trees, species, options) {
  source <- tree_source(trees)
  if (anyDuplicated(source$paths)) {
    if (isTRUE(any(options[["pool"]] > 0, options[["burnin"]] > 0, options[["thin"]] > 1))) {
      fail("with several counts, pool, burnin and thin need each file once")
    }
    source <- list(trees = tree_list(source$paths))
  }
  column <- list(select = selection(tree_column = options[["tree_column"]]))
  keys <- keys_of(c(source, column), length(species))
  c(source, list(species = table_columns(c(keys, list(species = species)))))
}

# The text reads back to the same double.
exact_text <- function(values) {
  if (!is.numeric(values) || anyNA(values)) fail("parameters must be numbers")
  sprintf("%.17g", as.double(values))
}

require_names <- function(values) {
  if (is.null(names(values)) || !all(nzchar(names(values)))) {
    fail("name each parameter, as in c(lambda = 1, mu = 0.2)")
  }
}

# A named vector is one point; a data frame, a matrix or a list of vectors is one for each row.
points_text <- function(points) {
  if (length(points) == 0) return(NULL)
  if (is.character(points)) return(paste(points, collapse = ";"))
  if (is.matrix(points)) points <- as.data.frame(points)
  require_names(points)
  settings <- Map(function(name, value) paste0(name, "=", exact_text(value)), names(points), points)
  paste(do.call(paste, c(unname(settings), sep = ",")), collapse = ";")
}

# Those named in `log` are log-uniform.
ranges_text <- function(ranges, log = NULL) {
  if (is.character(ranges)) return(commas(ranges))
  if (!all(log %in% names(ranges))) fail("`log` must name parameters that `ranges` has")
  if (length(ranges) == 0) return(NULL)
  require_names(ranges)
  if (!all(lengths(ranges) == 2)) fail("give each range as two numbers, as in list(K = c(10, 500))")
  ends <- vapply(ranges, function(range) paste(exact_text(range), collapse = ":"), "")
  commas(paste0(names(ranges), "=", ends, ifelse(names(ranges) %in% log, ":log", "")))
}

commas <- function(names) {
  if (length(names) > 0) paste(names, collapse = ",")
}

# None is not the same as not saying.
rates_text <- function(rates) {
  if (!is.null(rates) && length(rates) == 0) "none" else commas(rates)
}
