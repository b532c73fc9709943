/* The instances of HLAfederate and HLAfederation. */
#include "tests/hla/management/manager.h"

TEST(each_member_has_an_instance_from_joining_to_resigning)
{
    MANAGE_BOTH("A start: watch $federateName; tar 20\nB start: tar 3\nB grant: resign; later 8\nB start: tar 9\n"
                "C start: resign; later 5\nC start: watch $federateHandle; tar 20",
                "A: found B; found C; gone C; found A; gone B; found C; found B; grant 20\nB: grant 3; grant 9\n"
                "C: found C; found A; found B; grant 20\n");
}

TEST(a_subscription_to_the_root_or_to_the_privilege_finds_none)
{
    MANAGE_BOTH("A start: subscribe HLAobjectRoot privilege; watch $privilegeToDeleteObject\nB start: watch $lookahead",
                "B: found A; found B\n");
}

TEST(the_fixed_attributes_come_on_request_to_all_who_subscribe)
{
    MANAGE_BOTH("A start: watch $federateHandle,federateName,federateType,federateHost,FOMmoduleDesignatorList; "
                "poll all $federateHandle,federateType; tar 1\n"
                "A grant: poll B $federateName,federateHost,FOMmoduleDesignatorList,RTIversion\n"
                "B start: watch $federateName; tar 9",
                "A: found B; found A; shows A federateHandle:A federateType:actor; shows B federateHandle:B "
                "federateType:actor; grant 1; shows B federateName:actor[1] federateHost:fedwarp "
                "FOMmoduleDesignatorList:\nB: found B; found A; shows B federateName:actor[1]; grant 9\n");
}

TEST(the_rti_owns_their_attributes_and_keeps_them)
{
    MANAGE_BOTH("A start: watch $federateName; watch federation $federationName\n"
                "A found B: whose B $federateName\nA kept B: claim B $federateName\nA denied B: drop B\n"
                "A found B: whose federation $federationName\nB start: tar 9",
                "A: found B; found A; kept B; found federation; denied B; found B; kept federation\nB: grant 9\n");
}

TEST(conditional_attributes_are_updated_as_they_change)
{
    MANAGE_BOTH("A start: watch $timeRegulating,timeConstrained,asynchronousDelivery,timeManagerState\n"
                "B start: tar 1\nB grant 1: regulate 2; constrain\n"
                "B constrained: async on; unregulate; tar 4\nB grant 4: unconstrain",
                "A: found B; shows B timeManagerState:TimeAdvancing; found A; shows B timeManagerState:TimeGranted; "
                "shows B timeRegulating:true; "
                "shows B timeConstrained:true; shows B asynchronousDelivery:true; shows B timeRegulating:false; "
                "shows B timeManagerState:TimeAdvancing; shows B timeManagerState:TimeGranted; "
                "shows B timeConstrained:false\nB: grant 1; regulating 1; constrained 1; grant 4\n");
    MANAGE_2025(
        "A start: watch $attributeScopeAdvisory,automaticResignAction,exceptionReporting,serviceReporting; tar 1\n"
        "A grant: tell B $setSwitches/attributeScopeAdvisory:Enabled/automaticResignAction:NoAction/"
        "serviceReporting:Disabled; tell B $setSwitches/exceptionReporting:Enabled\nB start: tar 9",
        "A: found B; found A; grant 1; shows B automaticResignAction:NoAction; shows B "
        "attributeScopeAdvisory:Enabled; shows B exceptionReporting:Enabled\nB: grant 9\n");
    MANAGE("A start: watch $conveyProducingFederate,conveyRegionDesignatorSets; tar 1\n"
           "A grant: tell A $setSwitches/conveyProducingFederate:Enabled/conveyRegionDesignatorSets:Enabled",
           "A: found A; grant 1; shows A conveyRegionDesignatorSets:Enabled conveyProducingFederate:Enabled\n");
}

TEST(the_clock_and_the_queues_are_shown_as_they_are_at_the_present)
{
    MANAGE_BOTH(
        "A start: watch $logicalTime,lookahead,GALT,LITS,ROlength,TSOlength; regulate 1; publish Ping; publish Note\n"
        "A regulating: send Ping @2; send Ping @3; send Ping @30; tara 5\n"
        "A grant: send Note; poll all $logicalTime,lookahead,GALT,LITS,ROlength,TSOlength; tar final\n"
        "B start: constrain; subscribe Ping; subscribe Note",
        "A: regulating 0; found B; found A; grant 5; shows A logicalTime:5 lookahead:1 GALT:5 LITS:5 ROlength:0 "
        "TSOlength:0; shows B logicalTime:0 lookahead:undefined GALT:5 LITS:2 ROlength:1 TSOlength:2\n"
        "B: constrained 0\n");
}

#define COUNTS                                                                                               \
    "reflectionsReceived,updatesSent,interactionsReceived,interactionsSent,objectInstancesThatCanBeDeleted," \
    "objectInstancesUpdated,objectInstancesReflected,objectInstancesDeleted,objectInstancesRemoved,"         \
    "objectInstancesRegistered,objectInstancesDiscovered"

TEST(the_counts_are_of_calls_and_callbacks)
{
    MANAGE_BOTH(
        "A start: watch $" COUNTS "; tar 9\nA grant: poll B $" COUNTS "; poll C $" COUNTS "\n"
        "B start: regulate 1; publish Top.Mid a b e; publish Note; register Top.Mid; register Top.Mid; "
        "register Top.Mid; register Top = ObjectClassNotPublished\n"
        "B regulating: update B1 a b e @2; update B1 a; update B2 a; update B3 c = AttributeNotOwned; "
        "send Note; delete B2; tar final\n"
        "C start: subscribe Top.Mid a b e; subscribe Note\nC remove: forget B3",
        "A: found B; found C; found A; grant 9; shows B reflectionsReceived:0 updatesSent:3 interactionsReceived:0 "
        "interactionsSent:1 objectInstancesThatCanBeDeleted:2 objectInstancesUpdated:2 objectInstancesReflected:0 "
        "objectInstancesDeleted:1 objectInstancesRemoved:0 objectInstancesRegistered:3 objectInstancesDiscovered:0; "
        "shows C reflectionsReceived:5 updatesSent:0 interactionsReceived:1 interactionsSent:0 "
        "objectInstancesThatCanBeDeleted:0 objectInstancesUpdated:0 objectInstancesReflected:2 "
        "objectInstancesDeleted:0 objectInstancesRemoved:1 objectInstancesRegistered:0 objectInstancesDiscovered:4\n"
        "B: regulating 0\nC: discover B1 Top.Mid; discover B2 Top.Mid; discover B3 Top.Mid; reflect B1 b @2 RO; "
        "reflect B1 a @2 TSO-as-RO; reflect B1 e @2 TSO-as-RO; reflect B1 a RO; reflect B2 a RO; receive Note RO; "
        "remove B2 RO; discover B3 Top.Mid\n");
}

TEST(counting_begins_with_the_first_interest_and_again_on_joining)
{
    MANAGE_BOTH("A start: tar 5\nA grant 5: watch $interactionsSent,objectInstancesThatCanBeDeleted; tar 7\n"
                "A grant 7: poll B $interactionsSent,objectInstancesThatCanBeDeleted; tar 9\n"
                "A grant 9: poll B $interactionsSent\n"
                "B start: publish Note; publish Top a; register Top; send Note; tar 6\n"
                "B grant 6: send Note; send Note; tar 8\nB grant 8: resign; join; publish Note; send Note",
                "A: grant 5; found A; found B; grant 7; shows B interactionsSent:2 objectInstancesThatCanBeDeleted:1; "
                "gone B; found B; grant 9; shows B interactionsSent:1\nB: grant 6; grant 8\n");
}

TEST(periodic_updates_count_logical_time)
{
    MANAGE_BOTH("A start: watch $logicalTime,timeGrantedTime,timeAdvancingTime,federateName; "
                "tell B $setTiming/reportPeriod:9; tell B $setTiming/reportPeriod:4; tar 13\n"
                "A grant: tell B $setTiming/reportPeriod:0\nB start: tar 3\nB grant 3: tar 6",
                "A: found B; found A; shows B logicalTime:3 timeGrantedTime:0 timeAdvancingTime:4000; "
                "shows B logicalTime:6 timeGrantedTime:2000 timeAdvancingTime:2000; "
                "shows B logicalTime:6 timeGrantedTime:4000 timeAdvancingTime:0; grant 13\nB: grant 3; grant 6\n");
}

TEST(periodic_updates_let_a_run_with_no_end_time_end)
{
    MANAGE("A start: watch $logicalTime; tell B $setTiming/reportPeriod:4\nB start: tar 3\nB grant 3: tar 21",
           "A: found B; found A; shows B logicalTime:3; shows B logicalTime:21\nB: grant 3; grant 21\n",
           .end = "9223372036854775807", .time_types = ONLY_INT64);
}

#define ABOUT_IT \
    "federationName,MIMdesignator,FOMmoduleDesignatorList,currentFDD,timeImplementationName,lastSaveName,nextSaveTime"

TEST(the_federation_shows_its_name_its_documents_and_its_time)
{
    MANAGE("A start: watch federation $" ABOUT_IT "\nA found: poll federation $" ABOUT_IT "\nB start: resign",
           "A: found federation; shows federation federationName:world MIMdesignator:HLAstandardMIM "
           "FOMmoduleDesignatorList:world currentFDD:<TopMIM> timeImplementationName:HLAinteger64Time lastSaveName: "
           "nextSaveTime:undefined\n",
           .time_types = ONLY_INT64);
    MANAGE_2025("A start: watch federation $FOMmoduleDesignatorList,allowRelaxedDDM,timeImplementationName\n"
                "A found: poll federation $FOMmoduleDesignatorList,allowRelaxedDDM,timeImplementationName",
                "A: found federation; shows federation FOMmoduleDesignatorList:world,additions "
                "timeImplementationName:HLAfloat64Time allowRelaxedDDM:Enabled\n",
                .time_types = ONLY_FLOAT64);
}

TEST(the_list_of_members_is_updated_once_for_those_who_come_or_go_together)
{
    MANAGE_BOTH(
        "A start: watch federation $federatesInFederation; tar 1\nA grant: poll federation $federatesInFederation\n"
        "B start: tar 3\nB grant: resign; later 5\nC start: tar 3\nC grant: resign\nD start: tar 9",
        "A: found federation; shows federation federatesInFederation:A,B,C,D; grant 1; shows federation "
        "federatesInFederation:A,B,C,D; "
        "shows federation federatesInFederation:A,D; shows federation federatesInFederation:A,B,D\n"
        "B: grant 3\nC: grant 3\nD: grant 9\n");
}

TEST(auto_provide_is_set_for_all_and_for_those_who_join_later)
{
    MANAGE_BOTH("A start: watch federation $autoProvide; publish Top a; register Top; tar 2\n"
                "A grant: tell federation $setSwitches/autoProvide:Enabled; tell federation $setSwitches\n"
                "B start: autoprovide = off; tar 3\nB grant: autoprovide = on; subscribe Top a\n"
                "C start: resign; later 5\nC start: autoprovide = on",
                "A: found federation; grant 2; shows federation autoProvide:Enabled; provide A1 a\n"
                "B: grant 3; discover A1 Top\n");
}
