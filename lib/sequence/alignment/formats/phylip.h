/* What stands before and after the sequences of a PHYLIP file. */
#ifndef PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_PHYLIP_H
#define PHYLONN_SEQUENCE_ALIGNMENT_FORMATS_PHYLIP_H

#include "sequence/alignment/formats/formats.h"

typedef enum layout { SEQUENTIAL, INTERLEAVED, LAYOUTS } layout;

typedef struct phylip_header {
    text_line line; /* its last */
    int64_t count, sites;
    bool allows[LAYOUTS];
    bool allows_notes; /* after the sequences */
} phylip_header;

static inline bool is_line_of_numbers(const text_line *line)
{
    return line_has_only(line, "0123456789 \t");
}

/* Reads the counts, and any options of PAML's, from a line that passes is_phylip_header(). */
phylonn_status phylip_read_header(phylonn_context *ctx, const text_line *line,
                                  phylip_header *header);

/* Fails unless the text from this line on may be left out, as notes that hold no sequence. */
phylonn_status phylip_check_ending(phylonn_context *ctx, const phylip_header *header,
                                   text_line line);

#endif
