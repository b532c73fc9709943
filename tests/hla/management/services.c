/* Adjusting a federate and calling services for it, and the reports of services and exceptions. */
#include "tests/hla/management/manager.h"

#define BELOW "service:HLAinteractionRoot.HLAmanager.HLAfederate."

TEST(a_manager_declares_for_a_federate)
{
    MANAGE_BOTH(
        "A start: publish Top a b; publish Note; publish Ping; "
        "tell B $publishObjectClassAttributes/objectClass:Top/attributeList:a,b; "
        "tell B $unpublishObjectClassAttributes/objectClass:Top/attributeList:b; "
        "tell B $publishInteractionClass/interactionClass:Note; tell B $publishInteractionClass/interactionClass:Ping; "
        "tell B $unpublishInteractionClass/interactionClass:Ping; "
        "tell B $subscribeObjectClassAttributes/objectClass:Top/attributeList:a,b/active:false; "
        "tell B $unsubscribeObjectClassAttributes/objectClass:Top/attributeList:a; "
        "tell B $subscribeInteractionClass/interactionClass:Note/active:true; "
        "tell B $subscribeInteractionClass/interactionClass:Ping/active:false; "
        "tell B $unsubscribeInteractionClass/interactionClass:Note; tar 1\n"
        "A grant: register Top; update A1 a b; send Note; send Ping\n"
        "B start: tar 9\nB grant: register Top; owns B1 a = yes; owns B1 b = no; send Note; "
        "send Ping = InteractionClassNotPublished",
        "A: grant 1\nB: discover A1 Top; reflect A1 b RO; receive Ping RO; grant 9\n");
    MANAGE_2025(
        "A start: publish Top.Mid >Ping,Note; subscribe Top.Mid a; "
        "tell B $publishObjectClassDirectedInteractions/objectClass:Top.Mid/interactionClassList:Ping,Note; "
        "tell B $unpublishObjectClassDirectedInteractions/objectClass:Top.Mid/interactionClassList:Ping; "
        "tell B $subscribeObjectClassDirectedInteractions/objectClass:Top.Mid/interactionClassList:Ping,Note; "
        "tell B $unsubscribeObjectClassDirectedInteractions/objectClass:Top.Mid/interactionClassList:Note; tar 1\n"
        "A grant: direct B1 Note; direct B1 Ping\nB start: publish Top.Mid a; register Top.Mid; tar 9\n"
        "B grant: direct B1 Note; direct B1 Ping = InteractionClassNotPublished",
        "A: discover B1 Top.Mid; grant 1\nB: directed B1 Ping RO; grant 9\n");
}

TEST(a_manager_runs_a_federates_clock)
{
    MANAGE_BOTH(
        "A start: tell B $enableTimeRegulation/lookahead:2; tell B $enableTimeConstrained; "
        "tell B $enableAsynchronousDelivery; subscribe Note\n"
        "A receive Note #1: tell B $modifyLookahead/lookahead:3; tell B $timeAdvanceRequest/timeStamp:1\n"
        "A receive Note #2: tell B $timeAdvanceRequestAvailable/timeStamp:2\n"
        "A receive Note #3: tell B $nextMessageRequest/timeStamp:3\n"
        "A receive Note #4: tell B $nextMessageRequestAvailable/timeStamp:4\n"
        "A receive Note #5: tell B $flushQueueRequest/timeStamp:5\n"
        "A receive Note #6: tell B $disableTimeRegulation; tell B $disableTimeConstrained; "
        "tell B $disableAsynchronousDelivery\n"
        "B start: publish Note\nB constrained: lookahead = 2; async on = AsynchronousDeliveryAlreadyEnabled; "
        "send Note #1\nB grant 1: lookahead = 3; send Note #2\nB grant 2: send Note #3\nB grant 3: send Note #4\n"
        "B grant 4: send Note #5\nB grant 5: send Note #6\n"
        "B finish: unregulate = TimeRegulationIsNotEnabled; unconstrain = TimeConstrainedIsNotEnabled; async on",
        NULL);
}

#define OWNER                                                                                                          \
    "B start: regulate 1; publish Top a b; publish Ping; register Top; register Top; register Top\nB regulating: tar " \
    "9\n"

TEST(a_manager_deletes_divests_and_changes_orders_and_transportations_for_a_federate)
{
    MANAGE_BOTH(
        "A start: subscribe Top a; publish Top b; tar 1\n"
        "A grant: tell B $deleteObjectInstance/objectInstance:B1/tag:/timeStamp:20; "
        "tell B $deleteObjectInstance/objectInstance:B2/tag:; "
        "tell B $unconditionalAttributeOwnershipDivestiture/objectInstance:B3/attributeList:b; "
        "tell B $changeAttributeOrderType/objectInstance:B3/attributeList:a/sendOrder:Receive; "
        "tell B $changeInteractionOrderType/interactionClass:Ping/sendOrder:Receive; "
        "tell B $requestAttributeTransportationTypeChange/objectInstance:B3/attributeList:a/transportation:Pigeon; "
        "tell B $requestInteractionTransportationTypeChange/interactionClass:Ping/transportation:Pigeon\n"
        "A offered: tell A $localDeleteObjectInstance/objectInstance:B3; unpublish Top\n" OWNER
        "B grant: update B3 a @30 = RO; send Ping @30 = RO; unregulate",
        "A: discover B1 Top; discover B2 Top; discover B3 Top; grant 1; remove B1 @20 TSO-as-RO; remove B2 RO; "
        "offered B3 b; discover B3 Top; reflect B3 a @30 RO ^Pigeon\n"
        "B: regulating 0; changed B3 a ^Pigeon; changed Ping ^Pigeon; grant 9\n");
}

TEST(a_manager_achieves_a_point_and_resigns_for_a_federate_that_is_stuck)
{
    MANAGE_BOTH("A start: constrain; async on; subscribe Top a; point go B\nA constrained: tar 1\n"
                "A grant 1: tell B $synchronizationPointAchieved/label:go; tar 2\n"
                "A grant 2: tell B $resignFederationExecution/resignAction:DeleteObjectInstances; tar 50\n"
                "B start: regulate 5; publish Top a; register Top",
                "A: constrained 0; discover B1 Top; registered go; grant 1; grant 2; remove B1 RO; grant 50\n"
                "B: regulating 0; announced go; synchronized go; expelled another federate has sent "
                "HLAresignFederationExecution\n");
}

TEST(a_manager_moves_an_attribute_without_asking_its_owner)
{
    MANAGE_BOTH("A start: hear $reportMOMexception; tar 1\n"
                "A grant 1: tell C $modifyAttributeState/objectInstance:B1/attribute:a/attributeState:Owned; "
                "tell B $modifyAttributeState/objectInstance:B1/attribute:b/attributeState:Unowned; "
                "tell D $modifyAttributeState/objectInstance:B1/attribute:b/attributeState:Owned; tar 2\n"
                "A grant 2: tell C $modifyAttributeState/objectInstance:B1/attribute:a/attributeState:Owned\n"
                "B start: publish Top a b; register Top; tar 9\nB grant: owns B1 a = no; owns B1 b = no\n"
                "C start: publish Top a; subscribe Top a\nD start: publish Top a; subscribe Top a",
                "A: grant 1; reportMOMexception federate:D " BELOW "HLAadjust.HLAmodifyAttributeState "
                "exception:AttributeNotPublished: the federate does not publish b of the instance HLAobject2.1 "
                "parameterError:false; grant 2\nB: grant 9\nC: discover B1 Top; acquired B1 a\nD: discover B1 Top\n");
}

TEST(a_bad_order_is_reported_and_does_nothing)
{
    static const char *const cases[][3] = {
        {"nobody $requestPublications", "A " BELOW "HLArequest.HLArequestPublications",
         "the parameter HLAfederate is missing parameterError:true"},
        {"nobody $requestPublications/federate:!abc", "A " BELOW "HLArequest.HLArequestPublications",
         "the parameter HLAfederate is malformed parameterError:true"},
        {"Z $requestPublications", "A " BELOW "HLArequest.HLArequestPublications",
         "no federate has the handle 26 parameterError:true"},
        {"B $setTiming/reportPeriod:-1", "A " BELOW "HLAadjust.HLAsetTiming",
         "the parameter HLAreportPeriod is malformed parameterError:true"},
        {"B $timeAdvanceRequest/timeStamp:", "A " BELOW "HLAservice.HLAtimeAdvanceRequest",
         "the parameter HLAtimeStamp is malformed parameterError:true"},
        {"B $resignFederationExecution/resignAction:77", "A " BELOW "HLAservice.HLAresignFederationExecution",
         "the parameter HLAresignAction is malformed parameterError:true"},
        {"B $timeAdvanceRequest/timeStamp:3", "B " BELOW "HLAservice.HLAtimeAdvanceRequest",
         "InTimeAdvancingState: the request for time 9 is still open parameterError:false"},
        {"C $requestPublications", "C " BELOW "HLArequest.HLArequestPublications",
         "FederateNotExecutionMember: the federate has not joined, or has resigned parameterError:false"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strdup_printf("A start: hear $reportMOMexception,reportInteractionPublication; tar 1\n"
                            "A grant: tell %s\nB start: tar 9\nC start: resign",
                            cases[i][0]);
        g_autofree char *transcript = g_strdup_printf(
            "A: grant 1; reportMOMexception federate:%s exception:%s\nB: grant 9\n", cases[i][1], cases[i][2]);
        MANAGE_BOTH(script, transcript, .time_types = i % 2 ? ONLY_INT64 : ONLY_FLOAT64);
    }
}

#define MISTAKES "B start: tar 2\nB grant 2: tar 1 = LogicalTimeAlreadyPassed; fqr 3; fqr 4 = InTimeAdvancingState"
#define MISTAKES_HEARD                                                                                                \
    "A: reportException federate:B service:TimeAdvanceRequest exception:LogicalTimeAlreadyPassed: it asked for time " \
    "1, but is at 2; reportException federate:B service:FlushQueueRequest exception:InTimeAdvancingState: the "       \
    "request "                                                                                                        \
    "for time 3 is still open\nB: grant 2; grant 3\n"

TEST(exceptions_are_reported_while_the_switch_is_on)
{
    MANAGE("A start: hear $reportException; tell B $setExceptionReporting/reportingState:true\n" MISTAKES,
           MISTAKES_HEARD);
    MANAGE_2025("A start: hear $reportException; tell B $setSwitches/exceptionReporting:Enabled\n" MISTAKES,
                MISTAKES_HEARD);
    MANAGE_BOTH("A start: hear $reportException\n" MISTAKES, "B: grant 2; grant 3\n");
}

TEST(services_and_callbacks_are_reported_in_the_form_of_each_edition)
{
    MANAGE("A start: hear $reportServiceInvocation; tell B $setServiceReporting/reportingState:true\n"
           "B start: tar 2\nB grant: galt; unregulate = TimeRegulationIsNotEnabled; resign; join; tar 3",
           "A: reportServiceInvocation federate:B service:SetServiceReportingSwitch successIndicator:true "
           "suppliedArguments:is_on=true returnedArguments: exception: serialNumber:0; "
           "reportServiceInvocation federate:B service:TimeAdvanceGrant successIndicator:true suppliedArguments:time=2 "
           "returnedArguments: exception: serialNumber:1; reportServiceInvocation federate:B service:QueryGALT "
           "successIndicator:true suppliedArguments: returnedArguments:time=3 exception: serialNumber:2; "
           "reportServiceInvocation federate:B service:DisableTimeRegulation successIndicator:false suppliedArguments: "
           "returnedArguments: exception:TimeRegulationIsNotEnabled: the federate does not regulate serialNumber:3; "
           "reportServiceInvocation federate:B service:ResignFederationExecution successIndicator:true "
           "suppliedArguments:action=0 returnedArguments: exception: serialNumber:4\nB: grant 2; grant 3\n",
           .time_types = ONLY_INT64);
    MANAGE_2025(
        "A start: hear $reportServiceInvocation; tell B $setSwitches/serviceReporting:Enabled\n"
        "B start: tara 2\nB grant: galt; reserve many $K,L",
        "A: reportServiceInvocation federate:B service:TimeAdvanceGrant serviceType:TimeManagement "
        "successIndicator:true suppliedArguments:LogicalTime=time=2 returnedArgument:Null==null exception: "
        "serialNumber:0; reportServiceInvocation federate:B service:QueryGALT serviceType:TimeManagement "
        "successIndicator:true suppliedArguments: returnedArgument:LogicalTime=time=2 exception: serialNumber:1; "
        "reportServiceInvocation federate:B service:ReserveMultipleObjectInstanceNames serviceType:ObjectManagement "
        "successIndicator:true suppliedArguments:StringSet=names=[\"K\",\"L\"] returnedArgument:Null==null exception: "
        "serialNumber:2; reportServiceInvocation federate:B service:MultipleObjectInstanceNamesReserved "
        "serviceType:ObjectManagement successIndicator:true suppliedArguments:StringSet=names=[\"K\",\"L\"] "
        "returnedArgument:Null==null exception: serialNumber:3\nB: grant 2; won many $K,L\n");
}

TEST(a_federate_cannot_both_be_reported_on_and_get_service_reports)
{
    MANAGE("A start: hear $reportServiceInvocation; switch services On = ReportServiceInvocationsAreSubscribed; "
           "unsubscribe HLAmanager.HLAfederate.HLAreport.HLAreportServiceInvocation; switch services On; "
           "hear $reportServiceInvocation = FederateServiceInvocationsAreBeingReportedViaMOM; hear $report; tar 1",
           "A: grant 1\n");
}
