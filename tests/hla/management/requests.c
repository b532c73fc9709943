/* The requests and their reports. */
#include "tests/hla/management/manager.h"

#define AT_5(orders) "; tar 5\nA grant: " orders "\n"

TEST(publications_are_reported_class_by_class)
{
    MANAGE_BOTH(
        "A start: hear $reportObjectClassPublication,reportInteractionPublication" AT_5(
            "tell B $requestPublications; tell C $requestPublications") //
        "B start: publish Top.Wide w70 a; publish Top b; publish Note; publish Ping; publish Top.Mid c; "
        "unpublish Top.Mid; tar 9\nC start: subscribe Note",
        "A: grant 5; reportObjectClassPublication federate:B numberOfClasses:2 objectClass:Top "
        "attributeList:privilege,b; reportObjectClassPublication federate:B numberOfClasses:2 objectClass:Top.Wide "
        "attributeList:privilege,a,w70; reportInteractionPublication federate:B interactionClassList:Note,Ping; "
        "reportObjectClassPublication federate:C numberOfClasses:0; "
        "reportInteractionPublication federate:C interactionClassList:\nB: grant 9\n");
}

TEST(subscriptions_are_reported_by_class_activity_and_rate)
{
    MANAGE_BOTH(
        "A start: hear $reportObjectClassSubscription,reportInteractionSubscription" AT_5(
            "tell B $requestSubscriptions; tell C $requestSubscriptions") //
        "B start: subscribe Top.Mid a c; listen Top.Mid b; subscribe Top.Mid e ~Slow; subscribe Note; listen Ping; "
        "tar 9\nC start: publish Note",
        "A: grant 5; reportObjectClassSubscription federate:B numberOfClasses:3 objectClass:Top.Mid active:true "
        "maxUpdateRate:HLAdefault attributeList:a,c; reportObjectClassSubscription federate:B numberOfClasses:3 "
        "objectClass:Top.Mid active:false maxUpdateRate:HLAdefault attributeList:b; reportObjectClassSubscription "
        "federate:B numberOfClasses:3 objectClass:Top.Mid active:true maxUpdateRate:Slow attributeList:e; "
        "reportInteractionSubscription federate:B interactionClassList:Note=true,Ping=false; "
        "reportObjectClassSubscription federate:C numberOfClasses:0; "
        "reportInteractionSubscription federate:C interactionClassList:\nB: grant 9\n");
}

TEST(directed_declarations_and_counts_are_reported)
{
    MANAGE_2025(
        "A start: watch $directedInteractionsSent,directedInteractionsReceived; hear "
        "$reportDirectedInteractionPublication,reportDirectedInteractionSubscription,"
        "reportDirectedInteractionsSent" AT_5(
            "tell B $requestPublications; tell B $requestSubscriptions; tell C $requestSubscriptions; "
            "tell B $requestDirectedInteractionsSent; poll C $directedInteractionsSent,directedInteractionsReceived") //
        "B start: publish Top.Mid a; publish Top.Mid >Ping,Note; register Top.Mid; direct B1 Note\n"
        "C start: subscribe Top.Mid a; overhear Top.Mid >Note",
        "A: found B; found C; found A; grant 5; reportDirectedInteractionPublication federate:B numberOfClasses:1 "
        "objectClass:Top.Mid interactionClassList:Note,Ping; reportDirectedInteractionSubscription federate:B "
        "numberOfClasses:0; reportDirectedInteractionsSent federate:B transportation:HLAreliable "
        "interactionCounts:Note=1; reportDirectedInteractionsSent federate:B transportation:HLAbestEffort "
        "interactionCounts:; reportDirectedInteractionsSent federate:B transportation:Pigeon interactionCounts:; "
        "reportDirectedInteractionSubscription federate:C numberOfClasses:1 objectClass:Top.Mid "
        "interactionClassList:Note; shows C directedInteractionsReceived:1 directedInteractionsSent:0\n"
        "C: discover B1 Top.Mid; directed B1 Note RO\n");
}

#define TRAFFIC                                                                                                     \
    "B start: publish Top.Mid a e; publish Top a; publish Ping.Echo; register Top.Mid; register Top.Mid; register " \
    "Top; "                                                                                                         \
    "update B1 a e; update B1 a; update B3 a; send Ping.Echo; send Ping.Echo\n"                                     \
    "C start: subscribe Top a; subscribe Ping"
#define HEARD                                                                                                     \
    "\nC: discover B1 Top; discover B2 Top; discover B3 Top; reflect B1 a RO; reflect B1 a RO; reflect B3 a RO; " \
    "receive Ping RO; receive Ping RO\n"

TEST(instances_are_counted_by_their_registered_classes)
{
    MANAGE_BOTH("A start: hear $reportObjectInstancesThatCanBeDeleted,reportObjectInstancesUpdated,"
                "reportObjectInstancesReflected" AT_5(
                    "tell B $requestObjectInstancesThatCanBeDeleted; tell B $requestObjectInstancesUpdated; "
                    "tell B $requestObjectInstancesReflected; tell C $requestObjectInstancesReflected") TRAFFIC,
                "A: grant 5; reportObjectInstancesThatCanBeDeleted federate:B objectInstanceCounts:Top=1,Top.Mid=2; "
                "reportObjectInstancesUpdated federate:B objectInstanceCounts:Top=1,Top.Mid=1; "
                "reportObjectInstancesReflected federate:B objectInstanceCounts:; "
                "reportObjectInstancesReflected federate:C objectInstanceCounts:Top=1,Top.Mid=1" HEARD);
}

TEST(messages_are_counted_by_class_and_transportation)
{
    static const char *const cases[][5] = {
        {"B", "UpdatesSent", "updateCounts", "Top=1,Top.Mid=2", "Top.Mid=1"},
        {"C", "ReflectionsReceived", "reflectCounts", "Top=1,Top.Mid=2", ""},
        {"B", "InteractionsSent", "interactionCounts", "Ping.Echo=2", ""},
        {"C", "InteractionsReceived", "interactionCounts", "Ping.Echo=2", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *who = cases[i][0], *what = cases[i][1];
        g_autofree char *script =
            g_strdup_printf("A start: hear $report%s" AT_5("tell %s $request%s") TRAFFIC, what, who, what);
        const char *const counts[][2] = {{"HLAreliable", cases[i][3]}, {"HLAbestEffort", cases[i][4]}, {"Pigeon", ""}};
        g_autoptr(GString) transcript = g_string_new("A: grant 5");
        for (size_t j = 0; j < G_N_ELEMENTS(counts); j++)
            g_string_append_printf(transcript, "; report%s federate:%s transportation:%s %s:%s", what, who,
                                   counts[j][0], cases[i][2], counts[j][1]);
        g_string_append(transcript, HEARD);
        MANAGE_BOTH(script, transcript->str);
    }
}

TEST(what_a_federate_knows_of_an_instance_is_reported)
{
    MANAGE_BOTH(
        "A start: hear $reportObjectInstanceInformation" AT_5(
            "tell A $requestObjectInstanceInformation/objectInstance:B1; "
            "tell B $requestObjectInstanceInformation/objectInstance:B1; "
            "tell C $requestObjectInstanceInformation/objectInstance:B1") TRAFFIC,
        "A: grant 5; reportObjectInstanceInformation federate:A objectInstance:B1 ownedInstanceAttributeList:; "
        "reportObjectInstanceInformation federate:B objectInstance:B1 ownedInstanceAttributeList:privilege,a,e "
        "registeredClass:Top.Mid knownClass:Top.Mid; reportObjectInstanceInformation federate:C objectInstance:B1 "
        "ownedInstanceAttributeList: registeredClass:Top.Mid knownClass:Top" HEARD);
}

TEST(the_modules_and_the_mim_are_reported)
{
    MANAGE_BOTH(
        "A start: hear federation $reportFOMmoduleData,reportMIMdata; hear $reportMOMexception; "
        "tell federation $requestFOMmoduleData/FOMmoduleIndicator:0; tell federation $requestMIMdata; "
        "tell federation $requestFOMmoduleData/FOMmoduleIndicator:2",
        "A: reportFOMmoduleData FOMmoduleIndicator:0 FOMmoduleData:<Top>; reportMIMdata MIMdata:<MIM>; "
        "reportMOMexception federate:A service:HLAinteractionRoot.HLAmanager.HLAfederation.HLArequest."
        "HLArequestFOMmoduleData exception:NameNotFound: the list of modules, which counts from 0, has no number 2 "
        "parameterError:false\n",
        .time_types = ONLY_INT64);
}

#define POINTS "B start: point rest BC; point go; tar 9\nB announced rest: achieve rest\nC start: tar 9"
#define POINTS_HEARD                                                               \
    "\nB: registered go; announced go; registered rest; announced rest; grant 9\n" \
    "C: announced go; announced rest; grant 9\n"

TEST(the_open_points_and_who_has_achieved_them_are_reported)
{
    MANAGE("A start: hear federation $reportSynchronizationPoints,reportSynchronizationPointStatus" AT_5(
               "tell federation $requestSynchronizationPoints; tell federation $requestSynchronizationPointStatus")
               POINTS,
           "A: announced go; grant 5; reportSynchronizationPoints syncPoints:go,rest; reportSynchronizationPointStatus "
           "syncPointName:go syncPointFederates:A=MovingToSynchPoint,B=MovingToSynchPoint,C=MovingToSynchPoint; "
           "reportSynchronizationPointStatus syncPointName:rest "
           "syncPointFederates:B=WaitingForRestOfFederation,C=MovingToSynchPoint" POINTS_HEARD);
    MANAGE_2025("A start: hear federation $reportSynchronizationPointStatus" AT_5(
                    "tell federation $requestSynchronizationPointStatus/syncPointName:rest; "
                    "tell federation $requestSynchronizationPointStatus/syncPointName:none") POINTS,
                "A: announced go; grant 5; reportSynchronizationPointStatus syncPointName:rest "
                "syncPointFederates:B=WaitingForRestOfFederation,C=MovingToSyncPoint; "
                "reportSynchronizationPointStatus syncPointName:none syncPointFederates:" POINTS_HEARD);
}

TEST(a_request_is_an_interaction_like_any_other_to_its_subscribers)
{
    MANAGE_BOTH("A start: tar 2\nA grant: tell B $requestPublications\nB start: hear $request; tar 9",
                "A: grant 2\nB: request federate:B from A; grant 9\n");
}
