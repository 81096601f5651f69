\name{read_alignment}
\alias{read_alignment}
\alias{write_alignment}
\alias{[.phylonn_alignment}
\alias{as.matrix.phylonn_alignment}
\alias{print.phylonn_alignment}
\alias{summary.phylonn_alignment}
\title{Read and Write Alignments}
\description{\code{read_alignment} reads and checks aligned protein or DNA sequences. Every function
  that takes an alignment takes all the same forms. \code{write_alignment} writes FASTA.}
\usage{
% usage

write_alignment(alignment, file)

\method{[}{phylonn_alignment}(x, ...)
\method{as.matrix}{phylonn_alignment}(x, ...)
\method{print}{phylonn_alignment}(x, ...)
\method{summary}{phylonn_alignment}(object, ...)
}
\arguments{
  \item{alignment}{A FASTA, PHYLIP, NEXUS, Clustal, Stockholm, MEGA or PIR file, gzipped or not, or
    its text as one string; ape's \code{DNAbin} or \code{AAbin}; phangorn's \code{phyDat}; a matrix
    of letters with a named row for each sequence; or a named vector or list of sequences.}
  \item{file}{The file to write, which is compressed if its name ends in \code{.gz}.}
  \item{x, object}{What \code{read_alignment} or \code{\link{evolve}} gave.}
  \item{...}{For \code{[}, the sequences to keep.}
  % options
}
\value{A named vector of strings, in upper case and with \code{-} for a gap, that knows its
  alphabet. \code{as.matrix} gives a letter a cell, which \code{ape::as.DNAbin} takes. \code{summary}
  gives its size, the shares of \code{gaps} and of \code{ambiguous} residues, and how many sequences
  are \code{identical} to an earlier one. \code{write_alignment} gives \code{file}, invisibly.}
\examples{
genes <- read_alignment(c(cat = "acgu-a", dog = "ACGUUA", cow = "ACGNUA"))
summary(genes)
file <- write_alignment(genes[c("cat", "cow")], tempfile())
as.matrix(read_alignment(file))
unlink(file)
}
