\name{evolve}
\alias{evolve}
\title{Simulate Alignments}
\description{Evolves protein or DNA sequences, on trees from the prior of Nesterenko et al. (2025)
  or on a tree of your own.}
\usage{
evolve(model = "lg", count = 1, taxa = NULL, sites = 500, alpha = NULL, gaps = 0,
       missing = 0, jitter = 0, varied = FALSE, duplicates = FALSE, matrix = NULL,
       tree = NULL, rate = 1, seed = NULL, threads = NULL)
}
\arguments{
  \item{model}{For protein, \code{"lg"}, \code{"wag"}, \code{"jtt"}, \code{"selection"} or
    \code{"pairs"}. For DNA, \code{"jc"}, \code{"hky"} or \code{"gtr"}, whose rates and frequencies
    are drawn for each alignment.}
  \item{count}{The number of alignments.}
  \item{taxa, sites}{A count, or the ends of a log-uniform range, as \code{c(10, 50)}. The default is
    20 taxa.}
  \item{alpha}{The gamma shape of the sites' rates; \code{Inf} for equal rates. By default it is
    drawn.}
  \item{gaps}{Insertions, and as many deletions, for each substitution.}
  \item{missing}{The share of sequences that are fragments or lack genes.}
  \item{jitter}{The deviation of a factor on each branch's log length, which breaks the clock.}
  \item{varied}{Only some alignments get gaps, missing data or jitter, up to those amounts.}
  \item{duplicates}{Allow identical sequences. They are always allowed on your own tree.}
  \item{matrix}{For \code{"pairs"}, a file of 400 states.}
  \item{tree, rate}{One tree to take the prior's place, and the substitutions a site in its unit of
    length.}
  \item{seed, threads}{As for \code{\link{simulate}}.}
}
\value{A list of \link[=read_alignment]{alignments}. Its attribute \code{truth} is a
  \code{multiPhylo} of their rooted trees, in substitutions per site.}
\examples{
genes <- evolve("hky", taxa = 8, sites = 300, seed = 1)
tree_distances(attr(genes, "truth"), infer(genes[[1]], "bme"))
}
