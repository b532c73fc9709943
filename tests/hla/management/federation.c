/* The management object model with regions, modules, lost federates, saves and restores. */
#include "tests/hla/management/manager.h"

#define SAVING(...) PLAY(__VA_ARGS__, .adapt = manager_adapt_for_saving, .command = manager_command)

TEST(a_region_picks_the_federates_that_a_manager_sees)
{
    MANAGE_BOTH("A start: aim C; watch within $timeRegulating,federateName; tar 3\nA grant 3: aim B; tar 5\n"
                "A grant 5: poll within $federateName; tar 20\n"
                "B start: tar 2\nB grant 2: regulate 1\nB regulating: tar 7\nB grant 7: resign\n"
                "C start: tar 2\nC grant 2: regulate 1\nC regulating: tar 7\nC grant 7: unregulate; resign\n"
                "D start: watch $federateName; tar 9",
                "A: found C; shows C timeRegulating:true; grant 3; found B; grant 5; shows B federateName:actor[1]; "
                "gone B; gone C; grant 20\nB: grant 2; regulating 2; grant 7\nC: grant 2; regulating 2; grant 7\n"
                "D: found B; found C; found D; found A; shows B federateName:actor[1]; gone B; gone C; grant 9\n");
}

TEST(a_region_picks_a_federates_reports_of_one_group_of_services)
{
    MANAGE("A start: aim B $1; hear within $reportServiceInvocation\n"
           "B start: switch services On; tar 2\nB grant: unsubscribe HLAobjectRoot\nC start: switch services On; "
           "unpublish Note",
           "A: reportServiceInvocation federate:B service:UnsubscribeObjectClassAttributes successIndicator:true "
           "suppliedArguments:object_class=1 returnedArguments: exception: serialNumber:3\nB: grant 2\n");
}

TEST(the_modules_that_a_federate_brings_are_its_own_and_the_federations)
{
    MANAGE("A start: watch federation $FOMmoduleDesignatorList,autoProvide; hear $reportFOMmoduleData; tar 1\n"
           "A grant 1: tell federation $setSwitches/autoProvide:Enabled; tar 5\nA grant 5: watch "
           "$FOMmoduleDesignatorList\n"
           "A found B: tell B $requestFOMmoduleData/FOMmoduleIndicator:1\n"
           "B start: tar 2\nB grant: resign; enter $alpha,sub,alpha; autoprovide = on",
           "A: found federation; grant 1; shows federation autoProvide:Enabled; shows federation "
           "FOMmoduleDesignatorList:world,alpha,sub; grant 5; found A; found B; shows A FOMmoduleDesignatorList:; "
           "reportFOMmoduleData federate:B FOMmoduleIndicator:1 FOMmoduleData:<Top>; shows B "
           "FOMmoduleDesignatorList:alpha,sub\nB: grant 2\n");
}

TEST(a_lost_federate_is_reported)
{
    MANAGE_BOTH(
        "A start: hear $reportFederateLost; watch $federateName; tar 5\nA grant: cut B; expel C\nB start: tar 3\n"
        "C start: tar 9",
        "A: found B; found C; found A; grant 5; reportFederateLost federate:B federateName:actor[1] timeStamp:3 "
        "faultDescription:cable; gone B; gone C\nB: grant 3; dropped cable\nC: expelled unwanted\n");
}

TEST(the_federation_shows_its_last_and_its_next_save)
{
    MANAGE("A start: watch federation $lastSaveName,lastSaveTime,nextSaveName,nextSaveTime; tar 1\n"
           "A grant 1: save noon @4; tar 6\nA grant 6: save now",
           "A: found federation; grant 1; shows federation lastSaveName: lastSaveTime:undefined nextSaveName:noon "
           "nextSaveTime:4; saved; shows federation lastSaveName:noon lastSaveTime:4 nextSaveName: "
           "nextSaveTime:undefined; "
           "grant 6; saved; shows federation lastSaveName:now lastSaveTime:undefined nextSaveName: "
           "nextSaveTime:undefined\n");
}

TEST(a_manager_sees_a_save_and_a_restore_and_answers_for_a_federate)
{
    SAVING(
        "A start: watch $federateState; tell B $federateSaveBegun; tell B $federateSaveComplete/successIndicator:true; "
        "tell B $federateRestoreComplete/successIndicator:true; tar 1\nA grant 1: save one\n"
        "A save: begin; complete; tell B $federateSaveBegun; tell B $federateSaveComplete/successIndicator:true; "
        "tell B $requestPublications = SaveInProgress\nA saved: restore one\n"
        "A restore: recovered; tell B $federateRestoreComplete/successIndicator:false\nB start: tar 9",
        "A: found B; found A; grant 1; save one; shows A federateState:FederateSaveInProgress; shows B "
        "federateState:FederateSaveInProgress; saved; shows A federateState:ActiveFederate; shows B "
        "federateState:ActiveFederate; granted one; begun; restore one; shows A "
        "federateState:FederateRestoreInProgress; "
        "shows B federateState:FederateRestoreInProgress; unrestored reported; shows A federateState:ActiveFederate; "
        "shows B federateState:ActiveFederate\nB: save one; saved; begun; restore one; unrestored reported; grant 9\n");
}

static void schedule_restore(hla_federation *federation, void *parameters)
{
    (void)parameters;
    hla_schedule_federation_restore(federation, "early", fw_integer(5));
}

static void adapt_for_restore(hla_federate_type *type)
{
    manager_adapt(type);
    type->prepare = schedule_restore;
}

TEST(federates_that_were_saved_unwatched_are_watched_after_a_restore)
{
    PLAY("A start: tar 1\nA grant 1: save early; tar 3\nA grant 3: hear $reportException\n"
         "A restored: watch $federateName; poll all $federateName\nB start: tar 9",
         "A: grant 1; saved; grant 3; begun; restored; found A; shows A federateName:actor[0]; found B; "
         "shows B federateName:actor[1]; grant 3\nB: saved; begun; restored; grant 9\n",
         .time_types = ONLY_INT64, .adapt = adapt_for_restore, .command = manager_command);
}
