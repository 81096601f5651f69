\name{evolve}
\alias{evolve}
\title{Simulate Alignments}
\description{Evolves protein or DNA sequences, on trees from the prior of Nesterenko et al. (2025)
  or on a tree of your own.}
\usage{
% usage
}
\arguments{
  % options
}
\value{A list of \link[=read_alignment]{alignments}. Its attribute \code{truth} is a
  \code{multiPhylo} of their rooted trees, in substitutions per site.}
\examples{
genes <- evolve("hky", taxa = 8, sites = 300, seed = 1)
tree_distances(attr(genes, "truth"), infer(genes[[1]], "bme"))
}
