\name{evolve}
\alias{evolve}
\title{Simulate Alignments}
\description{
  Simulates the evolution of protein or DNA sequences along trees. You can give a tree of your own.
  Otherwise the trees are drawn at random, from the same distribution as in Nesterenko et al.
  (2025).
}
\usage{
% usage
}
\arguments{
  % options
}
\value{
  A list of \link[=read_alignment]{alignments}. Its attribute \code{truth} is a \code{multiPhylo} of
  the trees that they evolved on. Those trees are rooted, and their branch lengths are in
  substitutions per site.
}
\examples{
genes <- evolve("hky", taxa = 8, sites = 300, seed = 1)
tree_distances(attr(genes, "truth"), infer(genes[[1]], "bme"))
}
