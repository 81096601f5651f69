# Simulating trees, from our models or from the user's.

do_define_model <- function(..., simulator, ranges, log, rates) {
  if (!is.function(simulator)) {
    fail("`simulator` must be a function with two arguments, the parameters and the crown age.")
  }
  options <- list(ranges = ranges_text(ranges, log), rates = as.character(rates), ...)
  fields <- as_fields(options, "model")
  structure(list(simulator = simulator, options = fields), class = "phylonn_model")
}

# Each run gets its own seed, and the session's generator is left as it was.
seeded <- function(simulator) {
  function(parameters, age, seed) {
    session <- globalenv()
    state <- session$.Random.seed
    on.exit(
      if (is.null(state)) rm(".Random.seed", envir = session) else session$.Random.seed <- state
    )
    set.seed(seed)
    tree <- simulator(parameters, age)
    if (is.null(tree) || isFALSE(tree)) return(tree)
    trees <- tree_list(tree)
    if (length(trees) != 1) fail("The simulator must return one tree each time that it is called.")
    trees[[1]]
  }
}

# The arguments of a call that simulates. `options` may hold `dependence`, which is the model's.
model_arguments <- function(model, options) {
  if (inherits(model, "phylonn_model")) {
    if (is.null(options[["age"]])) options$age <- model$options$age
    options <- Filter(Negate(is.null), options)
    return(list(model = model$options, simulator = seeded(model$simulator), options = options))
  }
  dependence <- options[["dependence"]]
  options$dependence <- NULL
  list(model = model, dependence = dependence, options = options)
}

as_simulation <- function(result) {
  trees <- as_multi_phylo(result$trees)
  tables <- c(list(truth = result$truth), attr(result, "tables"))
  for (name in names(tables)) attr(trees, name) <- list2DF(tables[[name]])
  trees
}

do_simulate <- function(..., model, ranges, log, seed, threads) {
  if (missing(model) || !(is.character(model) || inherits(model, "phylonn_model"))) {
    # Attaching the package must not hide the generic of the same name. The user called simulate(),
    # which is the frame above this one.
    caller <- parent.frame(2)
    call <- match.call(stats::simulate, sys.call(sys.parent()), envir = caller)
    call[[1]] <- quote(stats::simulate)
    if (!missing(model)) call$object <- model # so that it is not evaluated again
    return(eval(call, caller))
  }
  options <- list(ranges = ranges_text(ranges, log), seed = seed_or_drawn(seed), ...)
  as_simulation(run("simulate", model_arguments(model, as_fields(options, "simulate")), threads))
}
