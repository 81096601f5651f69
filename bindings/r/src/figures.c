/* The figures that a call draws, and the folder that the argument `figures` names for them. */
#include "glue.h"

phylonn_status gather_figures(void *s, const phylonn_table *figures)
{
    session *own = s;
    return phylonn_table_append(own->ctx, &own->figures, figures);
}

void save_figures(session *s)
{
    SEXP folder = element(s->arguments, "figures");
    if (Rf_isNull(folder)) return;
    check_status(s, phylonn_figures_save(s->ctx, s->figures, path_of(folder, 0)));
}

phylonn_table_sink open_figures(session *s)
{
    save_figures(s);
    return Rf_isNull(element(s->arguments, "figures")) ? NULL : gather_figures;
}
