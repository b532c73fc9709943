/* A YAML file, read strictly. Every failure is the set-up's, and starts with the file and the line. */
#ifndef SCENARIO_DOCUMENT_H
#define SCENARIO_DOCUMENT_H

#include <fedwarp/engine.h>
#include <glib.h>
#include <yaml.h>

struct document {
    fw_setup *setup;
    const char *path, *folder;
    yaml_document_t yaml;
};

/* The document lasts for the run, and from now on paths count from its folder. NULL on failure. */
struct document *document_load(fw_setup *setup, const char *path);

/* Makes `node` the place of the failures that follow. */
void document_point_at(struct document *document, const yaml_node_t *node);

/* These accept NULL for a node that is absent, and treat an empty value alike. `what` names the node in messages. */

/* The node's text; NULL if it has none. */
const char *document_text(struct document *document, const yaml_node_t *node, const char *what);

/* The same, without blanks around it. */
const char *document_name(struct document *document, const yaml_node_t *node, const char *what);

/* The nodes of a list. Anything else counts as a list of one. */
GPtrArray *document_list(struct document *document, const yaml_node_t *node);

/* Stores the mapping's value for each of `keys` in `values`, which has as many places. Fails on any other key. */
void document_fields(struct document *document, const yaml_node_t *mapping, const char *what, const fw_option *keys,
                     const yaml_node_t **values);

/* Sets the option from the node's text, if it has any. */
void document_set_option(struct document *document, const yaml_node_t *node, const fw_option *option, void *values);

/* The key that is spelt so, or else the one that `name` is in lower case and with a `-` for each space; or NULL. */
const fw_option *find_key(const fw_option *keys, const char *name);

/* Fails the set-up, since `name` is not one of `keys`, and says what would be right. */
void fail_on_unknown_key(fw_setup *setup, const char *what, const char *name, const fw_option *keys);

#endif
