# Alignments, in every form that users have them. Ours is a named vector of strings.

# ape's bytes are decoded here, so that it need not be loaded. Any other byte is refused as "#".
dna_letters <- function(bytes) {
  codes <- c(136, 72, 40, 24, 192, 160, 144, 96, 80, 48, 224, 176, 208, 112, 240, 4, 2)
  letters <- charToRaw("AGCTRMWSKYVHDBN-?#")
  letters[match(as.integer(bytes), codes, nomatch = length(letters))]
}

join_residues <- function(residues, is_dna) {
  if (is.raw(residues)) return(rawToChar(if (is_dna) dna_letters(residues) else residues))
  if (!is.character(residues) || anyNA(residues)) {
    fail("The sequences must be text, without NA. Write an unknown site as ?.")
  }
  if (length(residues) > 1 && any(nchar(residues, "bytes") != 1)) {
    fail("Give each sequence as one string, or as a vector with one letter for each site.")
  }
  paste(residues, collapse = "")
}

# phangorn's phyDat keeps each distinct column once, as numbers that stand for its states.
phydat_sequences <- function(alignment) {
  alphabet <- switch(attr(alignment, "type"),
    DNA = , CODON = "dna", AA = "protein",
    fail("A phyDat must be of type DNA, AA or CODON.")
  )
  columns <- attr(alignment, "index")
  if (is.data.frame(columns)) columns <- columns$index
  if (is.null(columns)) columns <- rep(seq_len(attr(alignment, "nr")), attr(alignment, "weight"))
  states <- attr(alignment, "allLevels")
  spell <- function(row) paste(states[row[columns]], collapse = "")
  structure(vapply(unclass(alignment), spell, ""), alphabet = alphabet)
}

# A list with `names`, `sequences`, and the `alphabet` if the object knows it.
named_sequences <- function(alignment) {
  if (is.list(alignment) && any(vapply(alignment, inherits, TRUE, "phylonn_alignment"))) {
    fail("This is a list of alignments. Give one alignment, as in alignments[[1]].")
  }
  is_dna <- inherits(alignment, "DNAbin")
  alphabet <- if (is_dna) "dna" else if (inherits(alignment, "AAbin")) "protein"
  rows <- unclass(alignment)
  if (is.matrix(rows)) rows <- asplit(rows, 1)
  if (is.data.frame(alignment) || !(is.list(rows) || is.character(rows))) {
    fail(
      "This function cannot take an object of class ", class(alignment)[1],
      " as an alignment. See ?read_alignment for what it can take."
    )
  }
  if (is.null(names(rows)) || anyNA(names(rows))) {
    fail("Each sequence needs a name. Give the vector or list names, or the matrix row names.")
  }
  list(
    names = names(rows), sequences = vapply(rows, join_residues, "", is_dna),
    alphabet = c(alphabet, attr(alignment, "alphabet"))
  )
}

# A name on a path, as sapply() leaves, does not make it a sequence.
is_file_or_text <- function(alignment) {
  is_string <- is.character(alignment) && length(alignment) == 1 && !is.matrix(alignment)
  is_string && (is.null(names(alignment)) || suppressWarnings(file.exists(alignment)))
}

# The argument `alignment` for the C side.
alignment_source <- function(alignment, options = list()) {
  if (inherits(alignment, "phyDat")) alignment <- phydat_sequences(alignment)
  source <- if (!is_file_or_text(alignment)) {
    named_sequences(alignment)
  } else if (grepl("\n", alignment, fixed = TRUE, useBytes = TRUE)) {
    list(text = alignment)
  } else {
    list(path = file_name(alignment))
  }
  if (is.null(options[["alphabet"]])) options$alphabet <- source$alphabet
  list(alignment = c(source, list(options = as_fields(options, "alignment"))))
}

do_read_alignment <- function(..., alignment) {
  run("read_alignment", alignment_source(alignment, list(...)))
}

write_alignment <- function(alignment, file) {
  run("write_alignment", c(alignment_source(alignment), list(path = file_name(file))))
  invisible(file)
}

`[.phylonn_alignment` <- function(x, ...) {
  structure(NextMethod(), alphabet = attr(x, "alphabet"), class = class(x))
}

as.matrix.phylonn_alignment <- function(x, ...) {
  do.call(rbind, strsplit(unclass(x), "", fixed = TRUE))
}

print.phylonn_alignment <- function(x, ...) {
  text <- "A %s alignment of %d sequences and %d sites\n"
  cat(sprintf(text, attr(x, "alphabet"), length(x), max(0L, nchar(x), na.rm = TRUE)))
  invisible(x)
}

summary.phylonn_alignment <- function(object, ...) {
  list2DF(run("describe_alignment", alignment_source(object)))
}
