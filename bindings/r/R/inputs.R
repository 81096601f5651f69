# Trees, tables and parameters, in every form that users have them, as the C side takes them.

is_newick <- function(text) {
  !file.exists(text) & grepl("^\\s*\\(|\\(.*;", text, useBytes = TRUE)
}

file_name <- function(path) {
  if (!is.character(path) || length(path) != 1 || is.na(path)) {
    fail("The name of a file must be one string.")
  }
  path.expand(path)
}

optional_file_name <- function(path) {
  if (!is.null(path)) file_name(path)
}

# "" for each item that has no name.
names_of <- function(items) {
  own <- if (is.null(names(items))) character(length(items)) else names(items)
  replace(own, is.na(own), "")
}

# The items of all the parts. A part's name, if it has one, goes to every item in it.
joined <- function(parts, part_names) {
  items <- unlist(unname(parts), recursive = FALSE)
  given <- rep(part_names, lengths(parts))
  if (any(nzchar(given))) names(items) <- ifelse(nzchar(given), given, names_of(items))
  items
}

# A list with `text`, with `trees`, or with `paths` and their `file_names`.
tree_source <- function(trees) {
  if (length(trees) == 0) fail("No trees were given.")
  is_list_of_text <- identical(class(trees), "list") && all(vapply(trees, is.character, TRUE))
  if (is_list_of_text) trees <- joined(trees, names_of(trees))
  if (!is.character(trees)) return(list(trees = tree_list(trees)))
  if (anyNA(trees)) fail("One of the trees or file names is NA.")
  is_text <- suppressWarnings(is_newick(trees))
  # sapply() names each result after the text that it came from, and that is no name for a tree.
  names(trees) <- replace(names_of(trees), names_of(trees) == trees, "")
  has_names <- any(nzchar(names(trees)))
  if (all(is_text) && !has_names) return(list(text = paste(trees, collapse = "\n")))
  if (any(is_text)) return(list(trees = tree_list(as.list(trees))))
  absent <- trees[!file.exists(trees)]
  if (length(absent) > 0) fail_with_status(paste0(absent[1], ": There is no such file."), 3)
  list(paths = path.expand(trees), file_names = names(trees))
}

# Each is a phylo or its branching times.
tree_list <- function(trees) {
  if (inherits(trees, "phylo")) return(list(trees))
  if (is.numeric(trees) && is.null(dim(trees))) return(list(as.double(trees)))
  if (is.character(trees)) return(run("read_trees", tree_source(trees)))
  if (!is.list(trees) || is.data.frame(trees)) {
    fail(
      "This function cannot take an object of class ", class(trees)[1],
      " as trees. Give a phylo, a multiPhylo, the names of files, Newick text or branching times."
    )
  }
  labels <- attr(trees, "TipLabel") # ape's compressed form
  trees <- unclass(trees)
  if (!is.null(labels)) trees <- lapply(trees, `[[<-`, "tip.label", labels)
  joined(lapply(trees, tree_list), names_of(trees))
}

as_multi_phylo <- function(trees) {
  structure(as.list(trees), class = "multiPhylo")
}

table_columns <- function(table) {
  if (is.character(table)) return(file_name(table))
  if (!is.list(table)) {
    fail(
      "This function cannot take an object of class ", class(table)[1],
      " as a table. Give a data frame, or the name of a file."
    )
  }
  if (is.data.frame(table) && is.character(attr(table, "row.names"))) {
    table <- c(list(row.names(table)), table) # the library takes a first column without a name
  }
  lapply(table, function(cells) if (is.numeric(cells)) as.double(cells) else as.character(cells))
}

# The arguments of a call, with the trees, the selection among them, and their counts of species.
clade_arguments <- function(trees, options, struct, species) {
  sampling <- options[["sampling"]]
  if (!is.null(sampling) && !isTRUE(sampling > 0)) {
    fail(
      "`sampling` must be one number above 0. If the trees differ in their sampling, give each ",
      "its own count in `species`."
    )
  }
  if (is_list_of_counts(species)) species <- unlist(species)
  if (is.numeric(species) && needs_matching(trees, species)) species <- named_counts(species)
  if (!is.numeric(species)) {
    table <- if (!is.null(species)) table_columns(species)
    return(c(tree_source(trees), split_selection(options, struct), list(species = table)))
  }
  if (length(species) != 1) {
    return(c(counted_source(trees, species, options), split_selection(options, struct)))
  }
  if (!isTRUE(species >= 1)) {
    fail("`species` must be a count of species. To give a share of them, use `sampling`.")
  }
  c(tree_source(trees), split_selection(c(options, species = as.double(species)), struct))
}

range_options <- function(ends, species) {
  if (is.null(ends)) return(NULL)
  if (!is.null(species)) fail("Give either `species` or `species_range`, but not both.")
  if (length(ends) != 2 || !all(vapply(ends, is_count, TRUE)) || any(ends == 0)) {
    fail("`species_range` must be two whole numbers, as in c(80, 120).")
  }
  list(species = ends[[1]], species_most = if (ends[[2]] != ends[[1]]) ends[[2]])
}

# As list(cats = 20, dogs = 50), which is no table.
is_list_of_counts <- function(species) {
  identical(class(species), "list") && !is.null(names(species)) &&
    !any(c("species", "known_species") %in% tolower(names(species))) &&
    all(vapply(species, function(count) is.numeric(count) && length(count) == 1, TRUE))
}

# Named counts need no matching if they are named just as the trees are, or if one count is given
# for one tree that has no name. R keeps the name in counts["cats"], but not in trees[["cats"]].
needs_matching <- function(trees, species) {
  if (is.null(names(species))) return(FALSE)
  source <- tree_source(trees)
  if (!is.null(source$paths)) return(TRUE)
  own <- if (is.null(source$text)) names_of(source$trees) else run("check", source)$name
  is_one_unnamed <- length(own) == 1 && own %in% c("", NA)
  !identical(own, names(species)) && !(is_one_unnamed && length(species) == 1)
}

named_counts <- function(species) {
  if (!all(nzchar(names_of(species)))) {
    fail("Only some counts in `species` have names. Either name every count, or name none.")
  }
  is_path <- file.exists(names(species)) # the trees' files are known by their expanded paths
  keys <- ifelse(is_path, path.expand(names(species)), names(species))
  list(name = keys, species = as.double(species))
}

# The keys for `count` values: of the files if they are as many, or of every tree, selected or not.
keys_of <- function(source, count) {
  if (count > 0 && length(source$paths) == count) return(list(file = source$paths))
  keys <- run("check", source)[c(if (!is.null(source$paths)) "file", "tree")]
  if (count != length(keys$tree)) {
    fail(
      "There are ", count, " counts of species for ", length(keys$tree),
      " trees. Give one count for each file, or one for every tree, including those of the ",
      "burn-in."
    )
  }
  keys
}

# A table of the counts, with the `file` and `tree` by which the library knows each tree.
counted_source <- function(trees, species, options) {
  source <- tree_source(trees)
  if (anyDuplicated(source$paths)) {
    if (isTRUE(any(options[["pool"]] > 0, options[["burnin"]] > 0, options[["thin"]] > 1))) {
      fail(
        "A file is given twice. With several counts of species, you can use `pool`, `burnin` or ",
        "`thin` only if you give each file once."
      )
    }
    source <- list(trees = tree_list(stats::setNames(source$paths, source$file_names)))
  }
  column <- list(select = list(tree_column = column_text(options[["tree_column"]])))
  keys <- keys_of(c(source, column), length(species))
  c(source, list(species = table_columns(c(keys, list(species = species)))))
}

# The text reads back to the same double.
exact_text <- function(values) {
  if (!is.numeric(values) || anyNA(values)) {
    fail("The values of parameters must be numbers, without NA.")
  }
  sprintf("%.17g", as.double(values))
}

require_names <- function(values) {
  if (is.null(names(values)) || !all(nzchar(names(values)))) {
    fail("Each parameter needs a name, as in c(lambda = 1, mu = 0.2).")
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
  if (!all(log %in% names(ranges))) {
    fail("Each parameter in `log` must also have a range in `ranges`.")
  }
  if (length(ranges) == 0) return(NULL)
  require_names(ranges)
  if (!all(lengths(ranges) == 2)) {
    fail("Give each range as two numbers, as in list(K = c(10, 500)).")
  }
  ends <- vapply(ranges, function(range) paste(exact_text(range), collapse = ":"), "")
  commas(paste0(names(ranges), "=", ends, ifelse(names(ranges) %in% log, ":log", "")))
}

commas <- function(names) {
  if (length(names) > 0) paste(names, collapse = ",")
}

# An empty vector says that there are none, whereas NULL leaves them to the library.
names_or_none <- function(names) {
  if (!is.null(names) && length(names) == 0) "none" else commas(names)
}
