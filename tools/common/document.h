/* A document that is written once, and set in HTML, Markdown and TeX at the same time. */
#ifndef COMMON_DOCUMENT_H
#define COMMON_DOCUMENT_H

#include "base/text.h"

typedef enum cli_form {
    CLI_HTML,
    CLI_MARKDOWN,
    CLI_TEX,
    CLI_FORMS
} cli_form;

/* A zeroed document is empty. */
typedef struct cli_document {
    pyr_text text[CLI_FORMS];
    bool skips[CLI_FORMS]; /* for now, nothing is added to that form */
    bool in_code;
    bool in_strong;
} cli_document;

typedef enum cli_element {
    CLI_PARAGRAPH,
    CLI_HEADING,
    CLI_SUBHEADING,
    CLI_ITEM,
    CLI_CODE,
    CLI_STRONG,
    CLI_LISTING
} cli_element;

/* Begins the HTML and the Markdown. `style` names a built-in file of CSS. */
void cli_begin_document(cli_document *document, const char *title, const char *style);

void cli_begin_element(cli_document *document, cli_element element);
void cli_end_element(cli_document *document, cli_element element);

/* Adds something to one form, as it is. */
void cli_add_markup(cli_document *document, cli_form form, const char *format, ...)
    PYR_PRINTF(3, 4);

/* Adds anyone's text to the HTML and the Markdown, where it stays plain whatever it holds. */
void cli_add_text(cli_document *document, const char *text);

/* Adds a tool's own words, up to the first of `stops`, and returns that place. They may have
 * `code`,
 * **strong words** and [links](#name), and have no other character that would need an escape. */
const char *cli_add_words(cli_document *document, const char *words, const char *stops);

/* Appends one form to a text, which fails if writing the form has. */
void cli_take_form(pyr_text *text, const cli_document *document, cli_form form);

void cli_document_clear(cli_document *document);

#endif
