# Training networks, and the dataset files that they can be trained on.

# The arguments for trees from a model, from the user, or from a dataset file.
source_arguments <- function(model, trees, truth, dataset, options) {
  simulates <- !is.null(model) && is.null(trees)
  if (sum(simulates, !is.null(trees), !is.null(dataset)) != 1) {
    fail(
      "Give only one source of trees: a `model` to simulate, `trees` with their `truth`, or a ",
      "`dataset`."
    )
  }
  if (simulates) return(model_arguments(model, options))
  options <- Filter(Negate(is.null), options)
  only_simulated <- c("prior", "ranges", "age", "at", "sampling", "representative")
  only_simulated <- c(only_simulated, if (is.null(trees)) "tree")
  unused <- intersect(names(options), only_simulated)
  if (length(unused) > 0) {
    fail("`", unused[1], "` is only for trees that are simulated from a `model`. Leave it out.")
  }
  if (is.null(trees)) return(list(dataset = file_name(dataset), options = options))
  own_tree_arguments(model, trees, truth, options)
}

own_tree_arguments <- function(model, trees, truth, options) {
  if (is.null(truth)) {
    fail("Give the true parameters of the trees as `truth`, in a table with a row for each tree.")
  }
  reads <- is_option_of(options, "truth")
  columns <- c(list(model = model), as_fields(options[reads], "truth"))
  own <- list(truth = table_columns(truth), columns = columns, options = options[!reads])
  c(tree_source(trees), own)
}

# A run is resumed with its checkpoint's own seed, unless one is given.
checkpoint_options <- function(checkpoint, resume, seed) {
  checkpoint <- optional_file_name(checkpoint)
  resumes <- !is.null(checkpoint) && isTRUE(resume) && file.exists(checkpoint)
  if (resumes && is.null(seed)) seed <- run("checkpoint_seed", list(path = checkpoint))
  list(checkpoint = checkpoint, resume = resume, seed = seed_or_drawn(seed))
}

do_train <- function(..., model, trees, truth, dataset, ranges, log, checkpoint, resume, seed,
                     figures, threads) {
  options <- list(ranges = ranges_text(ranges, log), ...)
  options <- c(options, checkpoint_options(checkpoint, resume, seed))
  source <- source_arguments(model, trees, truth, dataset, as_fields(options, "train"))
  as_estimator(run("train", c(source, list(figures = optional_file_name(figures))), threads))
}

do_write_dataset <- function(..., file, model, trees, truth, dataset, ranges, log, rest, seed,
                             threads) {
  seed <- list(seed = seed_or_drawn(seed))
  options <- list(ranges = ranges_text(ranges, log), ...)
  chooses <- is_option_of(options, "dataset")
  choice <- as_fields(c(options[chooses], seed), "dataset")
  files <- list(path = file_name(file), rest = optional_file_name(rest), choice = choice)
  options <- as_fields(c(options[!chooses], seed), "simulate")
  source <- source_arguments(model, trees, truth, dataset, options)
  if (is.null(source[["model"]]) && !is.null(options[["count"]])) {
    fail(
      "`count` is only for trees that are simulated. To keep a share of other trees, use `split`."
    )
  }
  run("write_dataset", c(source, files), threads)
  invisible(file)
}

read_dataset <- function(file) {
  as_simulation(run("read_dataset", list(path = file_name(file))))
}

describe_dataset <- function(file) {
  as_properties(run("describe_dataset", list(path = file_name(file))))
}
