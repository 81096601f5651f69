/* The XML formats for trees, which are recognised but not read. */
#ifndef PHYLONN_TREE_FORMATS_XML_H
#define PHYLONN_TREE_FORMATS_XML_H

#include "core/context.h"

/* Fails with PHYLONN_ERR_FORMAT, and says how to convert `file`, if the line opens phyloXML or
 * NeXML. */
phylonn_status refuse_xml(phylonn_context *ctx, const char *file, const char *line,
                          const char *end);

#endif
