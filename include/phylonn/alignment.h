/** An alignment handle holds aligned sequences of protein or DNA. */
#ifndef PHYLONN_ALIGNMENT_H
#define PHYLONN_ALIGNMENT_H

#include "options.h"

PHYLONN_BEGIN_DECLARATIONS

/** Reads an alignment from a FASTA, PHYLIP, NEXUS, Clustal, Stockholm, MEGA or PIR file, which may
 * be gzipped. "-" is standard input. docs/alignments.md describes the formats.
 * @param letters Give "protein", "dna" or "rna", which is read as DNA. With NULL or "auto", the
 *     alphabet is detected. */
PHYLONN_API phylonn_status phylonn_alignment_read(phylonn_context *ctx, const char *path,
                                                  const char *letters, phylonn_alignment **out);

/** Reads an alignment from text in memory, in the same formats. */
PHYLONN_API phylonn_status phylonn_alignment_parse(phylonn_context *ctx, const char *text,
                                                   size_t length, const char *letters,
                                                   phylonn_alignment **out);

/** Builds an alignment from `count` names and as many strings of residues, spelt as in FASTA. */
PHYLONN_API phylonn_status phylonn_alignment_from_sequences(phylonn_context *ctx, int64_t count,
                                                            const char *const *names,
                                                            const char *const *sequences,
                                                            const char *letters,
                                                            phylonn_alignment **out);

/** Reads or builds an alignment as the three calls above do, but with options in place of
 * `letters`. NULL gives the defaults. */
PHYLONN_API phylonn_status phylonn_alignment_read_with(phylonn_context *ctx, const char *path,
                                                       const phylonn_alignment_options *options,
                                                       phylonn_alignment **out);
PHYLONN_API phylonn_status phylonn_alignment_parse_with(phylonn_context *ctx, const char *text,
                                                        size_t length,
                                                        const phylonn_alignment_options *options,
                                                        phylonn_alignment **out);
PHYLONN_API phylonn_status phylonn_alignment_from_sequences_with(
    phylonn_context *ctx, int64_t count, const char *const *names, const char *const *sequences,
    const phylonn_alignment_options *options, phylonn_alignment **out);

/** Frees an alignment, and its text. */
PHYLONN_API void phylonn_alignment_free(phylonn_alignment *alignment);

/** Returns the number of sequences, the number of sites, or the alphabet: "protein" or "dna". */
PHYLONN_API int64_t phylonn_alignment_count(const phylonn_alignment *alignment);
PHYLONN_API int64_t phylonn_alignment_sites(const phylonn_alignment *alignment);
PHYLONN_API const char *phylonn_alignment_alphabet(const phylonn_alignment *alignment);

/** Returns the name or the residues of sequence `index`, from 0, or NULL if there is none. Residues
 * are in upper case, with `-` for a gap. */
PHYLONN_API const char *phylonn_alignment_name(const phylonn_alignment *alignment, int64_t index);
PHYLONN_API const char *phylonn_alignment_sequence(const phylonn_alignment *alignment,
                                                   int64_t index);

/** Describes an alignment in one row: `sequences`, `sites`, `alphabet`, the shares of `gaps` and of
 * `ambiguous` residues, and how many sequences are `identical` to an earlier one. Remarks name the
 * sequences that are empty, reverse-complemented or misaligned. */
PHYLONN_API phylonn_status phylonn_alignment_describe(phylonn_context *ctx,
                                                      const phylonn_alignment *alignment,
                                                      phylonn_table **out);

/** Writes an alignment as FASTA. */
PHYLONN_API phylonn_status phylonn_alignment_write(phylonn_context *ctx,
                                                   const phylonn_alignment *alignment,
                                                   phylonn_output *output);

PHYLONN_END_DECLARATIONS

#endif
