/* What the tables of commands share. */
#ifndef TESTS_HLA_COMMANDS_TABLE_H
#define TESTS_HLA_COMMANDS_TABLE_H

#include "tests/hla/commands.h"

struct call {
    fw_lp *lp;
    const struct line *line;
    char *answer;
    fom_handle handles[LINE_MEMBERS];
    hla_attribute_regions pairs[LINE_PAIRS];
    hla_region regions[LINE_PAIRS][LINE_ITEMS];
};

/* A table of these ends with a NULL verb. */
struct command {
    const char *verb;
    hla_status (*general)(struct call *call);
    hla_status (*plain)(fw_lp *lp);
    hla_status (*with_time)(fw_lp *lp, fw_time time);
    hla_status (*query)(fw_lp *lp, fw_time *time);
    hla_status (*with_attributes)(fw_lp *, hla_instance, const hla_attribute *, size_t);
    hla_status (*with_tag)(fw_lp *, hla_instance, const hla_attribute *, size_t, hla_bytes);
};

extern const struct command declaration_commands[], message_commands[], region_commands[], switch_commands[];

fw_time command_read_time(fw_lp *lp, const char *text);
void command_read_pairs(struct call *call);

#endif
