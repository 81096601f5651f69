\name{read_alignment}
\alias{read_alignment}
\alias{write_alignment}
\alias{[.phylonn_alignment}
\alias{as.matrix.phylonn_alignment}
\alias{print.phylonn_alignment}
\alias{summary.phylonn_alignment}
\title{Read and Write Alignments}
\description{
  \code{read_alignment} reads aligned protein or DNA sequences, and checks them. Every other
  function that takes an alignment accepts the same forms, so you need not call it first.
  \code{write_alignment} writes an alignment as FASTA.
}
\usage{
% usage

write_alignment(alignment, file)

\method{[}{phylonn_alignment}(x, ...)
\method{as.matrix}{phylonn_alignment}(x, ...)
\method{print}{phylonn_alignment}(x, ...)
\method{summary}{phylonn_alignment}(object, ...)
}
\arguments{
  \item{alignment}{The name of a FASTA, PHYLIP, NEXUS, Clustal, Stockholm, MEGA or PIR file, which
    may be compressed with gzip. You can also give the text of such a file as one string, ape's
    \code{DNAbin} or \code{AAbin}, or phangorn's \code{phyDat}. A named vector or list of sequences
    works too, and so does a matrix of letters with a named row for each sequence.}
  \item{file}{The file to write, which is compressed if its name ends in \code{.gz}.}
  \item{x, object}{An alignment from \code{read_alignment} or \code{\link{evolve}}.}
  \item{...}{For \code{[}, the sequences to keep.}
  % options
}
\value{
  \code{read_alignment} returns a named vector with a string for each sequence. The letters are in
  upper case, and a gap is \code{-}. The attribute \code{alphabet} says whether they are DNA or
  protein.

  \code{as.matrix} returns a matrix with one letter in each cell, which \code{ape::as.DNAbin} can
  convert.

  \code{summary} returns a data frame with the size of the alignment, and the shares of \code{gaps}
  and of \code{ambiguous} residues. Its column \code{identical} counts the sequences that repeat an
  earlier one.

  \code{write_alignment} returns \code{file} invisibly.
}
\examples{
genes <- read_alignment(c(cat = "acgu-a", dog = "ACGUUA", cow = "ACGNUA"))
summary(genes)
file <- write_alignment(genes[c("cat", "cow")], tempfile())
as.matrix(read_alignment(file))
unlink(file)
}
