\name{traits}
\alias{traits}
\title{Whether a Trait Changes the Rates}
\description{
  Estimates whether a trait with two or more states, such as a habitat, changes the rates of
  speciation and extinction. It also gives the rates of each state, and the ancestral states.

  Rates often differ between lineages for other reasons than your trait, and a plain BiSSE model
  then credits the trait. So both of the models that are compared here have hidden classes of rates,
  and only one of them lets the trait matter too.
}
\usage{
% usage
}
\arguments{
  \item{trees}{Dated trees, in any form that \code{\link{estimate}} takes.}
  % options
}
\details{
  States may be text, the levels of a factor, whole numbers, or \code{TRUE} and \code{FALSE}. A tip
  whose state is \code{NA} stays in the tree, with an unknown state. The result lists the states in
  sorted order, whatever the order of a factor's levels.
}
\value{
  The data frame that \code{rows} chose. One call computes both tables, and \code{\link{table_of}}
  gives you the other. In both, \code{status} and \code{note} say how far to trust the row.

  \describe{
    \item{\code{"states"}}{A row for each \code{parameter} of each \code{state}, with an
      \code{estimate} and an interval from \code{lower} to \code{upper}. The parameters are
      \code{"lambda"}, \code{"mu"}, \code{"net"}, \code{"lambda_ratio"}, and \code{"q_to_"} followed
      by each other state, which is the rate of change to that state. \code{"lambda_ratio"} divides
      a state's speciation rate by that of the first state.

      The column \code{dependent} is the probability that the rates depend on the trait, and
      \code{changes} is the expected number of changes of the trait. The method \code{"mle"} gives
      \code{loglik} and \code{p_value} in place of \code{dependent} and the intervals. The first row
      of each tree has a \code{verdict}.}
    \item{\code{"nodes"}}{A row for each \code{state} at each node, with its \code{probability}. A
      node is named in the column \code{branch}, by its tip or by two tips whose common ancestor it
      is. \code{node} numbers the nodes from 0 at the root, and \code{parent} is the node above.}
  }
}
\seealso{
  \link{lineage_plots} describes how to draw the result, and \link{results} how to print, summarise
  and subset it. \code{\link{shifts}} finds differences in rates without a trait.
}
\examples{
tree <- read_trees(system.file("extdata", "shifted.nwk", package = "phylonn"))[[1]]

# This trait arose only once, in the fast clade, which is weak evidence that it matters.
habitat <- ifelse(startsWith(tree$tip.label, "Fast"), "island", "mainland")
names(habitat) <- tree$tip.label
result <- traits(tree, habitat, "habitat", unit = "Myr")
result
plot(result)
plot(table_of(result, "nodes"))
}
