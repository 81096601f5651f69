#include "tree/formats/xml.h"

#include "core/characters.h"

phylonn_status refuse_xml(phylonn_context *ctx, const char *file, const char *line, const char *end)
{
    static const struct {
        const char *element, *name, *conversion;
    } formats[] = {
        {"phyloxml", "phyloXML",
         "Biopython: from Bio import Phylo; Phylo.convert('trees.xml', 'phyloxml', 'trees.nwk', "
         "'newick')"},
        {"nexml", "NeXML",
         "DendroPy: import dendropy; dendropy.TreeList.get(path='trees.xml', "
         "schema='nexml').write(path='trees.nwk', schema='newick')"},
    };
    if (*line != '<') return PHYLONN_OK;
    for (const char *at = line; at < end; at++) {
        /* An element's name may follow that of its namespace, as in <nex:nexml. */
        if (*at != '<' && *at != ':') continue;
        for (int64_t i = 0; i < COUNT_OF(formats); i++)
            if (starts_with_word(at + 1, formats[i].element))
                return ctx_fail(
                    ctx, PHYLONN_ERR_FORMAT,
                    "%s: this is %s, which cannot be read. Convert it to Newick in Python, with %s",
                    file, formats[i].name, formats[i].conversion);
    }
    return PHYLONN_OK;
}
