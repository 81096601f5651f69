\name{train}
\alias{train}
\alias{define_model}
\title{Train a Network, for Our Models or Yours}
\description{Trains on a model's simulations, on trees of your own, or on a dataset file. No
  likelihood is needed. Check the result with \code{\link{evaluate}} on fresh trees.}
\usage{
train(model = NULL, trees = NULL, truth = attr(trees, "truth"), dataset = NULL,
      ranges = NULL, log = NULL, checkpoint = NULL, resume = FALSE, seed = NULL, ...,
      scale_free = FALSE, figures = NULL, threads = NULL)

define_model(simulator, ranges, rates, log = NULL, durations = NULL, name = "custom",
             age = 10, min_tips = 5, max_tips = 10000, tree = "extant")
}
\arguments{
  \item{model}{As for \code{\link{simulate}}; \code{"mixed"} trains a classifier of the four
    models. Beside \code{trees}, a name for their model.}
  \item{trees, truth}{As for \code{\link{evaluate}}.}
  \item{dataset}{A file from \code{\link{write_dataset}}.}
  \item{ranges, log}{Uniform priors, as \code{list(birth = c(0.1, 2))}, and the names of those that
    are log-uniform.}
  \item{checkpoint}{A file that is written after each epoch, and left for you to delete.}
  \item{resume}{Go on from it, with the same arguments.}
  \item{seed, threads}{As for \code{\link{simulate}}.}
  \item{...}{The options of the command \code{phylonn train}, with underscores: \code{count},
    \code{prior}, \code{architecture}, \code{preset}, \code{head}, \code{epochs}, \code{batch},
    \code{learning_rate}, \code{width}, \code{depth} and so on. With \code{trees}, also
    \code{parameters} (the columns to estimate), \code{rates} and \code{durations}.}
  \item{scale_free}{A network for your own model, or your own ranges of rates, refuses crown ages
    that it was not trained on. \code{TRUE} declares that the model has no time scale of its own.
    The prior then scales with the tree: at half the age, it expects rates twice as high.}
  \item{figures}{A folder to write the figure of the losses to, as SVG.}
  \item{simulator}{A function of a named vector of parameters and the crown age. It gives a tree of
    that age, or its branching times, which get a random shape; \code{NULL} if a crown lineage died out, to be called again;
    or \code{FALSE} to have other parameters drawn. R's generator is seeded for each call.}
  \item{rates, durations}{The names of the parameters that are per unit of time, and of those that
    are times. The network needs to know, because it scales every tree to one age.}
  \item{name}{For the \code{model} column.}
  \item{age}{The crown age, in the unit of \code{ranges}.}
  \item{min_tips, max_tips}{A tree of another size is drawn again.}
  \item{tree}{\code{"extant"}, or \code{"complete"} if the trees have extinct tips.}
}
\value{A \link[=read_estimator]{network}, to give to \code{\link{estimate}}; and a model.}
\examples{
# Pure birth, as branching times. Real training takes 100,000 trees or more.
grow <- function(parameters, age) {
  waits <- rexp(200, parameters[["birth"]] * 2:201)
  c(age, age - cumsum(waits)[cumsum(waits) < age])
}
yule <- define_model(grow, list(birth = c(0.1, 0.25)), rates = "birth", name = "yule")
network <- train(yule, count = 300, epochs = 2, width = 16, depth = 1, seed = 1)
estimate(c(10, 8, 7.5, 5, 4, 2, 1), network = network)
}
