/* Bad input gets one message, alone or on several ranks, and every rank ends. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RELAY TEST_PLUGIN("relay")

static const struct bad_input {
    const char *preparation, *arguments;
    int status;
    const char *message;
    bool on_ranks; /* one of each kind, since mpirun is slow to start */
} cases[] = {
    {"", "", 2, "name a model, a plug-in or a scenario"},
    {"", "phlod", 2, "there is no plug-in named 'phlod'"},
    {"", "phold --lsp 4", 2, "unknown option --lsp; did you mean --lps?", true},
    {"", "phold --frobnicate", 2, "unknown option --frobnicate; see `fedwarp run phold --help`"},
    {"", "--lps 4 phold", 2, "a model's own options follow its name"},
    {"", "phold --lps", 2, "--lps needs a value"},
    {"", "phold --lps 1o", 2, "--lps: '1o' is not a whole number", true},
    {"", "phold --remote=2", 2, "--remote: '2' is too large: the most is 1"},
    {"", "phold --end -1", 2, "--end: '-1' is too small"},
    {"", "phold 100", 2, "unexpected argument '100'"},
    {"", "phold --json a --output ./a", 2, "name the same file"},
    {"", "phold --lookahead 0 --mean 0", 1, "time would never advance"},
    {"", "phold --lps 4e9 --state-bytes 1M", 1, "use more ranks"},
    {"", "phold --fom a.xml", 1, "the model phold has no federation"},
    {"", "phold --json no/such/folder.json", 1, "cannot write the run record to no/such/folder.json", true},
    {"", "phold --output no/such/folder.txt", 1, "cannot write the output to no/such/folder.txt"},
    {"", RELAY " --output /dev/full", 1, "cannot write the output to /dev/full: No space left", true},
    {"", "phold --end 1 --json /dev/full", 1, "cannot write the run record to /dev/full: No space left"},
    {"", RELAY " --json a >&-", 1, "cannot write the output to standard output"},
    {"", "missing.so", 1, "missing.so: cannot open shared object file", true},
    {"echo text >text.so", "text.so", 1, "cannot load the plug-in ./text.so"},
    {"", TEST_PLUGIN("no_model"), 1, "no_model.so does not use FW_MODEL"},
    {"", TEST_PLUGIN("future_abi"), 1, "was built for ABI version"},
    {"", "airspace --fom missing.xml", 1, "cannot read the FOM module missing.xml: No such file", true},
    {"", "airspace --fom .", 1, "cannot read the FOM module .: Is a directory"},
    {"printf '<objectModel>\\n<objects>\\n</objectModel>' >bad.xml", "airspace --fom bad.xml", 1, "bad.xml:3", true},
    {"echo '<objectModel/>' >empty.xml", "airspace --fom empty.xml", 1,
     "the FOM (empty.xml) has no object class 'BaseEntity."},
    {"", "missing.yaml", 1, "cannot read the scenario missing.yaml"},
    {"printf 'end: 1\\nfederates: [a' >bad.yaml", "bad.yaml", 1, "bad.yaml:3: not valid YAML", true},
    {"", RELAY " --mistake past", 1,
     "team[7] (LP 7) at time 100, in an event of kind 0 from LP 4: sent an event into the past, for time 99", true},
    {"", RELAY " --mistake nobody", 1,
     "team[7] (LP 7) at time 100, in an event of kind 0 from LP 4: sent an event to LP 99", true},
};

static void check(const struct bad_input *input, const char *launcher)
{
    g_autoptr(ran) run = run_shell("%s\n%s \"$FEDWARP\" run %s", input->preparation, launcher, input->arguments);
    ASSERT_REFUSED(run, input->status, input->message);
}

TEST(alone)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check(&cases[i], "");
}

TEST(on_three_ranks)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (cases[i].on_ranks)
            check(&cases[i], "$MPIRUN -n 3");
    check(&(struct bad_input){"", "phold --mode sequential", 1, "a sequential run takes one rank, not 3"},
          "$MPIRUN -n 3");
}

TEST(a_plugin_that_only_one_rank_lacks)
{
    g_autoptr(ran) run =
        run_shell("mkdir has lacks; cp " RELAY " has/model.so\n"
                  "$MPIRUN -n 1 -wdir has \"$FEDWARP\" run model.so : -n 2 -wdir lacks \"$FEDWARP\" run model.so");
    ASSERT_REFUSED(run, 1, "model.so: cannot open shared object file");
}

TEST(a_run_that_fails_halfway_leaves_a_full_record)
{
    g_autoptr(ran) run = run_fedwarp(3, RELAY " --mistake past --seed 5 --hops 60");
    ASSERT_TEXT(run->output, "hop 25 at LP 2\nhop 50 at LP 7\n");
    const char *status, *reason, *version, *mistake, *last_word;
    json_t *command, *ranks;
    int seed, hops;
    REQUIRE(json_unpack(run->record, "{ss ss ss si s{ss si} so so}", "status", &status, "reason", &reason, "version",
                        &version, "seed", &seed, "parameters", "mistake", &mistake, "hops", &hops, "command", &command,
                        "by_rank", &ranks) == 0);
    last_word = json_string_value(json_array_get(command, json_array_size(command) - 1));
    ASSERT_TEXT(status, "failed");
    ASSERT_CONTAINS(reason, "at time 60, in an event of kind 0 from LP 4: sent an event into the past");
    ASSERT_TEXT(mistake, "past");
    ASSERT_TEXT(last_word, "60");
    CU_ASSERT(*version && seed == 5 && hops == 60 && json_array_size(ranks) == 3);
    CU_ASSERT(ran_number(run, "reached") == 60 && ran_result(run, "hops") == 60);
    json_int_t committed = 0;
    for (size_t i = 0; i < json_array_size(ranks); i++)
        committed += json_integer_value(json_object_get(json_array_get(ranks, i), "committed_events"));
    CU_ASSERT_EQUAL(committed, 60 + 10);
}
