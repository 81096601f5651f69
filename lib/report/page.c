#include "report/page.h"

#include <math.h>
#include <string.h>

const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n<title>";

const char page_head[] =
    "</title>\n<style>\n"
    "body{font:15px/1.5 Helvetica,Arial,sans-serif;color:#222;background:#fff;max-width:860px;"
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere}\n"
    "h1{font-size:1.6em;line-height:1.25}h2{font-size:1.2em;margin-top:1.8em}\n"
    "h2.part{font-size:1.4em;border-top:1px solid #222;padding-top:.6em}\n"
    ".table{overflow-x:auto}table{border-collapse:collapse;width:100%;font-size:14px;"
    "font-variant-numeric:tabular-nums}\n"
    "th,td{text-align:left;vertical-align:top;padding:.25em .6em .25em 0;white-space:nowrap}\n"
    "thead th{white-space:normal;overflow-wrap:normal;vertical-align:bottom;border-bottom:1px "
    "solid #222}tbody{border-bottom:1px solid #ccc}\n"
    "td.words,td.name{white-space:normal}td.words{overflow-wrap:normal}td.name{min-width:13em}td."
    "note{white-space:normal;color:#555;"
    "font-size:13px}\n"
    ".rejected td,.rejected th{color:#767676}.rejected b{color:#b34700}\n"
    ".verdict{border-left:4px solid #0072B2;background:#f3f7fa;padding:.1em "
    "1em;margin-bottom:1em}\n"
    "figure{margin:1.2em 0;break-inside:avoid}svg{width:100%;height:auto}\n"
    "figcaption,.small{font-size:13px;color:#555}\n"
    "button{font:inherit;margin-left:.4em;cursor:pointer}\n"
    "summary{cursor:pointer;padding:.2em "
    "0}details[open]>summary{font-size:1.3em;font-weight:bold}\n"
    "details[open]{border-bottom:2px solid #222;margin-bottom:1em}\n"
    ".findings td{white-space:normal}.findings td+td{overflow-wrap:normal}\n"
    /* In a narrow window, the longest cell of a row gets a line to itself. */
    "@media (max-width:760px){table{font-size:12px}th,td{white-space:normal;overflow-wrap:normal}\n"
    "td.note,td.name{overflow-wrap:anywhere}.estimates tr,.findings tr{display:grid}\n"
    ".estimates tr{grid-template-columns:3.8em 8.6em 5.6em 1fr}.estimates "
    ".note{grid-column:2/-1;padding-top:0}\n"
    ".estimates .note:empty,.estimates th:nth-child(5),.findings td:empty{display:none}\n"
    ".findings tr{grid-template-columns:3fr 4fr 6fr 7fr 4fr 4fr 6fr}.findings "
    "tr>*{min-width:0;overflow-wrap:anywhere;padding-right:.2em}\n"
    ".findings tr>:first-child,.findings .note{grid-column:1/-1}.findings "
    "th:first-child{border:0}}\n"
    "@media print{button{display:none}}\n"
    "</style>\n</head>\n<body>\n";

const char page_end[] = "<script>\n"
                        "addEventListener('click', event => {\n"
                        "  const link = event.target.closest('a[href^=\"#tree-\"]');\n"
                        "  if (link) document.getElementById(link.hash.slice(1)).open = true;\n"
                        "  const name = event.target.dataset.figure;\n"
                        "  if (!name) return;\n"
                        "  const svg = event.target.closest('figure').querySelector('svg');\n"
                        "  const file = new Blob([new XMLSerializer().serializeToString(svg)], "
                        "{type: 'image/svg+xml'});\n"
                        "  const save = document.createElement('a');\n"
                        "  save.href = URL.createObjectURL(file);\n"
                        "  save.download = name + '.svg';\n"
                        "  save.click();\n"
                        "});\n"
                        "</script>\n</body>\n</html>\n";

void put_escaped(html *page, const char *text)
{
    markup_add(page->ctx, &page->text, text, strlen(text));
}

void put_number(html *page, double value, int digits)
{
    markup_number(page->ctx, &page->text, value, digits);
}

void put_fixed(html *page, double value, int decimals)
{
    PUT(page, "<td>");
    if (isfinite(value))
        PUT(page, "%s%.*f", value < 0 ? "&minus;" : "", decimals, fabs(value));
    else
        put_number(page, value, 1);
    PUT(page, "</td>");
}

void put_described(html *page, const assessment *whole,
                   void (*add)(phylonn_context *ctx, const assessment *whole, text_buffer *text))
{
    text_buffer words = {0};
    add(page->ctx, whole, &words);
    put_escaped(page, text_string(&words));
    page->text.failed |= words.failed;
    text_release(&words);
}

void put_unit_of_rates(html *page, const char *unit)
{
    PUT(page, "Rates are per lineage per ");
    put_escaped(page, unit ? unit : "unit of time");
    PUT(page, unit ? "." : ", and time is in the units of the branch lengths.");
}

void put_explanation(html *page, const phylonn_model *model, const char *word)
{
    const char *sentence = phylonn_model_explain(model->name, word);
    if (!sentence) return;
    put_escaped(page, sentence);
    PUT(page, " ");
}

void put_remarks(html *page, const char *note, const char *before, const char *after)
{
    while (*note) {
        const char *end = strstr(note, PHYLONN_NOTE_SEPARATOR);
        size_t length = end ? (size_t)(end - note) : strlen(note);
        bool is_word = *note >= 'a' && *note <= 'z' && note[strcspn(note, " ./")] == ' ';
        PUT(page, "%s", before);
        if (is_word) PUT(page, "%c", *note - 'a' + 'A');
        markup_add(page->ctx, &page->text, note + is_word, length - is_word);
        PUT(page, ".%s", after);
        note += length + (end ? strlen(PHYLONN_NOTE_SEPARATOR) : 0);
    }
}

void put_group_name(html *page, const tree_group *group)
{
    const char *file = group->file, *slash = file ? strrchr(file, '/') : NULL;
    long long position = group->position;
    if (file) put_escaped(page, slash && slash[1] ? slash + 1 : file);
    const bool is_first_of_file = file && position == 1;
    if (position && !is_first_of_file) PUT(page, "%s %lld", file ? ", tree" : "Tree", position);
    if (!position && group->is_part && group->finding == FOUND_SAMPLE)
        PUT(page, "%s %lld to %lld", file ? ", trees" : "Trees", (long long)group->start + 1,
            (long long)group->end);
    else if (!file && !position)
        PUT(page, "A sample of trees");
    if (!group->name) return;
    PUT(page, " (");
    put_escaped(page, group->name);
    PUT(page, ")");
}

void put_figures(html *page, const phylonn_table *figures, int64_t first)
{
    for (int64_t row = first; row < phylonn_table_rows(figures); row++) {
        PUT(page, "<figure>\n");
        text_add(page->ctx, &page->text, phylonn_table_text(figures, row, FIGURE_SVG));
        PUT(page, "<figcaption>");
        put_escaped(page, phylonn_table_text(figures, row, FIGURE_CAPTION));
        PUT(page, "<button data-figure=\"%s\">Save as SVG</button></figcaption>\n</figure>\n",
            phylonn_table_text(figures, row, FIGURE_NAME));
    }
}
