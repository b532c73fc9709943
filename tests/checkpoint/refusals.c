/* What cannot be saved or resumed is refused, with the cause. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define HOARDER \
    "echo text > hoard.txt; $FEDWARP run " TEST_PLUGIN("hoarder") " --quiet --output out --checkpoint saved "

struct refusal {
    const char *line, *cause;
};

static void assert_all_refused(const char *before, const struct refusal *refusals, size_t count, int status)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(ran) run = run_shell("%s %s", before, refusals[i].line);
        ASSERT_REFUSED(run, status, refusals[i].cause);
    }
}

#define FLIP(file, offset) "printf '\\xa5\\x5a' | dd of=$(ls " file ") bs=1 seek=" offset " conv=notrunc status=none; "
#define RESUME "$FEDWARP resume saved"

TEST(damaged_files)
{
    static const struct refusal refusals[] = {
        {"truncate -s -1 saved/parts-*/0; " RESUME, "/0 is truncated: it has"},
        {"truncate -s 0 saved/parts-*/0; " RESUME, "/0 is truncated"},
        {"rm saved/parts-*/0; " RESUME, "/0: No such file"},
        {FLIP("saved/parts-*/0", "400") RESUME, "/0 is corrupt: the checksum at byte 29 is wrong"},
        {FLIP("saved/parts-*/0", "41") RESUME, "/0 is corrupt"},
        {FLIP("saved/parts-*/0", "400") "$MPIRUN -n 3 " RESUME, "/0 is corrupt"},
        {"mv saved first; " HOARDER "; cp first/parts-*/0 saved/parts-*/; " RESUME, "/0 is corrupt"},
        {"truncate -s -1 saved/checkpoint; " RESUME, "saved/checkpoint is truncated"},
        {FLIP("saved/checkpoint", "100") RESUME, "saved/checkpoint is corrupt"},
        {"sed -i '1s/format 1/format 9/' saved/checkpoint; " RESUME, "is of another format than 1"},
        {"seq 100 > saved/checkpoint; " RESUME, "is not a checkpoint's file"},
        {"$FEDWARP resume nowhere", "cannot resume from nowhere: cannot read nowhere/checkpoint: No such file"},
        {"echo other > out; " RESUME, "/out no longer starts with what the run had written to it"},
    };
    assert_all_refused(HOARDER ";", refusals, G_N_ELEMENTS(refusals), 1);
}

TEST(another_run)
{
    static const struct refusal refusals[] = {
        {RESUME " --lps 6", "the option --lps was 5, and is now 6"},
        {RESUME " --warm-up 1", "the warm-up time was 0, and is now 1"},
        {RESUME " --end 4", "it has run past the end time 4"},
        {"echo next > hoard.txt; " RESUME, "the text hoard.txt was 5 bytes with the hash"},
        {HOARDER, "saved holds a checkpoint already"},
    };
    assert_all_refused(HOARDER ";", refusals, G_N_ELEMENTS(refusals), 1);
}

TEST(another_model_or_fom)
{
    static const struct refusal refusals[] = {
        {"cp " TEST_PLUGIN("almanac") " m.so; $FEDWARP run m.so --quiet --checkpoint saved; cp " TEST_PLUGIN(
             "hoarder") " m.so; "
                        "echo text > hoard.txt; " RESUME " --end 50",
         "the model was almanac, and is now hoarder"},
        {"cp " TEST_PLUGIN("almanac") " m.so; $FEDWARP run m.so --quiet --checkpoint saved; sed -i 's/u notes/u "
                                      "nodes/' m.so; " RESUME,
         "it was made by another build of m.so"},
        {"cp " TEST_PLUGIN("hoarder") " m.so; echo text > hoard.txt; $FEDWARP run m.so --quiet --checkpoint saved; "
                                      "sed -i 's/to print/to paint/' m.so; " RESUME " --rebuilt",
         "its LPs hold pointers into m.so, which has changed"},
        {"cp " FEDWARP_SOURCE
         "/models/airspace/airspace.xml a.xml; $FEDWARP run airspace --fom a.xml --end 1 --quiet --checkpoint saved; "
         "sed -i 's/TimeStamp/Receive/' a.xml; " RESUME,
         "the FOM module a.xml was"},
    };
    assert_all_refused("", refusals, G_N_ELEMENTS(refusals), 1);
}

TEST(runs_that_cannot_be_saved)
{
    static const struct refusal refusals[] = {
        {"$FEDWARP run hla-phold --style loop --checkpoint saved",
         "has a main loop, so only it can save its state; use the HLA's save"},
        {HOARDER "--stray library", "of the state of hoarders[0] (LP 0) points into memory that is not its own"},
        {HOARDER "--stray function", "points into lib"},
        {HOARDER "--stray heap", "byte 0 of a block in the heap of hoarders[0]"},
        {HOARDER "--stray timer", "byte 0 of a pending event of hoarders["},
        {HOARDER "--checkpoint-at 11", "the checkpoint's time 11 is after the end time 10"},
        {"touch saved; " HOARDER, "cannot make the folder saved for checkpoints"},
    };
    assert_all_refused("", refusals, G_N_ELEMENTS(refusals), 1);

    g_autoptr(ran) later = run_shell(HOARDER "--stray library --stray-at 4 --json record.json; ls saved");
    ASSERT_REFUSED(later, 0, "the checkpoint at time 10 has failed");
    ASSERT_TEXT(later->output, "");
    CU_ASSERT_EQUAL(ran_number(later, "failed_checkpoints"), 1);
}

TEST(wrong_usage)
{
    static const struct refusal refusals[] = {
        {"resume", "name the folder"},
        {"resume one two", "unexpected argument 'two'"},
        {"run phold --checkpoint-at 1", "--checkpoint-at needs --checkpoint DIR"},
        {"run phold --checkpoint saved --checkpoint-at soon", "--checkpoint-at: "},
        {"run phold --checkpoint saved --checkpoint-every 5x", "'5x' is not a duration"},
        {"run phold --checkpoint saved --checkpoint-every 0", "'0' is not a duration"},
    };
    assert_all_refused("$FEDWARP", refusals, G_N_ELEMENTS(refusals), 2);
}
