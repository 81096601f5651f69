\name{train_sequences}
\alias{train_sequences}
\alias{read_sequence_network}
\alias{write_sequence_network}
\alias{import_phyloformer}
\alias{plot.phylonn_sequence_network}
\alias{print.phylonn_sequence_network}
\alias{summary.phylonn_sequence_network}
\title{Networks that Read Alignments}
\description{\code{train_sequences} trains one on simulated alignments, or fine-tunes one. A network
  is plain data, so \code{saveRDS} and \code{mclapply} keep it whole. A weight file serves Python and
  the command too. \code{summary} gives what it records, and \code{plot} its losses in training.}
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
  \item{file}{A weight file. For \code{import_phyloformer}, the published weights of Nesterenko et
    al. (2025), saved as safetensors.}
  \item{network, x, object}{A network.}
  \item{...}{For \code{train_sequences}, the arguments listed below. For \code{plot}, graphical
    parameters.}
  % options
}
\value{A network, to give to \code{\link{infer}} or \code{\link{distances}}.
  \code{write_sequence_network} gives \code{file}, invisibly.}
\examples{
# Real training takes far more alignments, and a wider network.
network <- train_sequences("phyloformer", taxa = 5, sites = 30, count = 16, epochs = 1,
                           width = 8, depth = 1, heads = 2, seed = 1)
longer <- train_sequences(from = network, taxa = 5, sites = 60, count = 16, epochs = 1, seed = 2)
distances(evolve(taxa = 5, sites = 60, seed = 3)[[1]], network = longer)
}
