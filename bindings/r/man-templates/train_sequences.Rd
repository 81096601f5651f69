\name{train_sequences}
\alias{train_sequences}
\alias{read_sequence_network}
\alias{write_sequence_network}
\alias{import_phyloformer}
\alias{plot.phylonn_sequence_network}
\alias{print.phylonn_sequence_network}
\alias{summary.phylonn_sequence_network}
\title{Networks that Read Alignments}
\description{
  \code{train_sequences} trains a neural network on simulated alignments, so that it can estimate
  distances or trees from real ones. It can start a new network, or train an existing one further.

  A network is an ordinary R object, so \code{saveRDS} and \code{mclapply} keep it whole. To use it
  from Python or the command line, write it to a file with \code{write_sequence_network}.
  \code{read_sequence_network} reads such a file. \code{import_phyloformer} reads the published
  network of Nesterenko et al. (2025).

  \code{summary} lists a network's properties. \code{plot} draws its loss, which measures its
  errors, after each pass through the training data. The validation loss is measured on data that it
  did not learn from.
}
\usage{
% usage

read_sequence_network(file)
write_sequence_network(network, file)
import_phyloformer(file)

\method{plot}{phylonn_sequence_network}(x, ...)
\method{print}{phylonn_sequence_network}(x, ...)
\method{summary}{phylonn_sequence_network}(object, ...)
}
\arguments{
  \item{file}{The name of a network's file. For \code{import_phyloformer}, the file must hold the
    published weights, converted to the format safetensors.}
  \item{network, x, object}{A network that reads alignments.}
  \item{...}{For \code{train_sequences}, the arguments listed below. For \code{plot}, graphical
    parameters.}
  % options
}
\value{
  \code{train_sequences}, \code{read_sequence_network} and \code{import_phyloformer} return a
  network, which you can give to \code{\link{infer}} or \code{\link{distances}}.
  \code{write_sequence_network} returns \code{file} invisibly.
}
\examples{
# Real training takes far more alignments, and a wider network.
network <- train_sequences("phyloformer", taxa = 5, sites = 30, count = 16, epochs = 1,
                           width = 8, depth = 1, heads = 2, seed = 1)
longer <- train_sequences(from = network, taxa = 5, sites = 60, count = 16, epochs = 1, seed = 2)
distances(evolve(taxa = 5, sites = 60, seed = 3)[[1]], network = longer)
}
