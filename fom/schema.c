#include "fom/schema.h"

#include <string.h>

/* clang-format off */
#define PROSE(tag, ...) {tag, SHAPE_CELL, SYNTAX_PROSE, __VA_ARGS__}
#define CELL(tag, syntax, ...) {tag, SHAPE_CELL, SYNTAX_##syntax, __VA_ARGS__}
#define CHOICE(tag, words, ...) {tag, SHAPE_CELL, SYNTAX_KEYWORD, __VA_ARGS__, .keywords = (words)}
#define ITEM(tag, syntax, ...) {tag, SHAPE_ITEM, SYNTAX_##syntax, __VA_ARGS__}
#define TABLE(tag, ...) {tag, SHAPE_TABLE, SYNTAX_PROSE, __VA_ARGS__}
#define GROUP(tag, children) {tag, SHAPE_ROW, SYNTAX_PROSE, RULE_UNNAMED, children}
#define ROW(tag, flags, children, ...) {tag, SHAPE_ROW, SYNTAX_NAME, flags, children, "name", __VA_ARGS__}
#define SWITCH(tag, flags) CHOICE(tag, booleans, RULE_BINDING | (flags), .key = "isEnabled")
#define LIST(...) {__VA_ARGS__, {NULL}}

#define SEMANTICS PROSE("semantics", 0)
#define DATATYPE CELL("dataType", REFERENCE, RULE_BINDING)
#define REPRESENTATION CELL("representation", REFERENCE, RULE_BINDING)
#define ENCODING PROSE("encoding", RULE_BINDING, .keywords = encodings)
#define TRANSPORTATION CELL("transportation", REFERENCE, RULE_BINDING, .keywords = transportation_names)
#define ORDER CHOICE("order", orders, RULE_BINDING | RULE_VITAL)
#define SHARING(flags) CHOICE("sharing", sharings, flags)
/* Routing spaces are turned into dimensions as soon as a module has been read. */
#define SPACE CELL("space", REFERENCE, 0)

/* The letters and underscores are HLA 1.3's. */
static const keyword sharings[] = LIST({"Neither", {"N"}}, {"Publish", {"P", "I", "U"}}, {"Subscribe", {"S", "R"}},
                                       {"PublishSubscribe", {"PS", "IR", "IS", "UR"}});
static const keyword ownerships[] = LIST({"NoTransfer", {"N"}}, {"Divest", {"T"}}, {"Acquire", {"A"}},
                                         {"DivestAcquire", {"TA"}});
static const keyword orders[] = LIST({"Receive", {"FED_RECEIVE"}}, {"TimeStamp", {"FED_TIMESTAMP"}});
static const keyword transportation_names[] = LIST({"HLAreliable", {"reliable", "FED_RELIABLE"}},
                                                   {"HLAbestEffort", {"best_effort", "FED_BEST_EFFORT"}});
static const keyword update_types[] = LIST({"Static"}, {"Periodic"}, {"Conditional"}, {"NA", {"N/A"}});
static const keyword booleans[] = LIST({"false", {"0", "Disabled"}}, {"true", {"1", "Enabled"}});
static const keyword answers[] = LIST({"No"}, {"Yes"});
static const keyword endians[] = LIST({"Big"}, {"Little"});
static const keyword model_types[] = LIST({"FOM"}, {"SOM"});
static const keyword capabilities[] = LIST({"Register"}, {"Achieve"}, {"RegisterAchieve"}, {"NoSynch"}, {"NA"});
static const keyword resign_actions[] = LIST({"UnconditionallyDivestAttributes"}, {"DeleteObjects"},
    {"CancelPendingOwnershipAcquisitions"}, {"DeleteObjectsThenDivest"}, {"CancelThenDeleteThenDivest"}, {"NoAction"});
static const keyword dynamic[] = LIST({"Dynamic"});
static const keyword excluded[] = LIST({"Excluded"});
/* The synonyms come from drafts of RPR 2. */
static const keyword encodings[] = LIST({"HLAfixedArray"}, {"HLAvariableArray"}, {"HLAfixedRecord", {"FixedRecord"}},
    {"HLAvariantRecord"}, {"HLAextendableVariantRecord"}, {"RPRextendedVariantRecord", {"ExtHLAvariantRecord"}},
    {"RPRlengthlessArray", {"LengthlessVarArray"}}, {"RPRnullTerminatedArray", {"NullTerminatedArray"}},
    {"RPRpaddingTo32Array", {"PaddingTo32Array"}}, {"RPRpaddingTo64Array", {"PaddingTo64Array"}});

static const rule keyword_row[] = LIST(PROSE("taxonomy", 0), PROSE("keywordValue", 0));
static const rule contact[] = LIST(PROSE("pocType", 0), PROSE("pocName", 0), PROSE("pocOrg", 0),
    ITEM("pocTelephone", PROSE, RULE_UNNAMED, .alias = "pocPhone"), ITEM("pocEmail", PROSE, RULE_UNNAMED));
static const rule reference[] = LIST(PROSE("type", 0), CELL("identification", URI, RULE_DESCRIPTIVE));
#define GLYPH_PART(tag, syntax, flags) CELL(tag, syntax, RULE_ATTRIBUTE | RULE_DESCRIPTIVE | (flags))
static const rule glyph[] = LIST(GLYPH_PART("href", URI, 0), GLYPH_PART("type", PROSE, RULE_2010),
    GLYPH_PART("height", SHORT, RULE_2010), GLYPH_PART("width", SHORT, RULE_2010), GLYPH_PART("alt", PROSE, 0));
static const rule identification[] = LIST(PROSE("name", 0), CHOICE("type", model_types, RULE_DESCRIPTIVE),
    PROSE("version", 0), CELL("modificationDate", DATE, RULE_DESCRIPTIVE, .alias = "date"),
    PROSE("securityClassification", 0),
    PROSE("copyright", RULE_2025), ITEM("releaseRestriction", PROSE, RULE_UNNAMED), PROSE("purpose", 0),
    PROSE("applicationDomain", 0, .alias = "appDomain"), PROSE("description", 0), PROSE("useLimitation", 0),
    ITEM("useHistory", PROSE, RULE_UNNAMED), GROUP("keyword", keyword_row), GROUP("poc", contact),
    GROUP("reference", reference), PROSE("other", 0), CELL("glyph", BASE64, RULE_DESCRIPTIVE, glyph));

static const rule dimension_list[] = LIST(ITEM("dimension", REFERENCE, RULE_PART));
static const rule typed[] = LIST(DATATYPE, SEMANTICS);
static const rule directed[] = LIST(SHARING(0));
static const rule attribute[] = LIST(DATATYPE, CHOICE("updateType", update_types, RULE_BINDING),
    PROSE("updateCondition", 0), CHOICE("valueRequired", booleans, RULE_BINDING | RULE_2025),
    CHOICE("ownership", ownerships, RULE_BINDING), SHARING(RULE_BINDING),
    TABLE("dimensions", RULE_2010, dimension_list), TRANSPORTATION, ORDER, SEMANTICS, SPACE);
static const rule object_class[] = LIST(SHARING(0), ROW("directedInteraction", RULE_2025, directed, NULL),
    TABLE("dimensions", RULE_2025, dimension_list), SEMANTICS, ROW("attribute", RULE_PART, attribute, NULL),
    ROW("objectClass", RULE_CLASS, object_class, NULL));
static const rule interaction_class[] = LIST(SHARING(0), TABLE("dimensions", 0, dimension_list), TRANSPORTATION, ORDER,
    SEMANTICS, SPACE, ROW("parameter", RULE_PART, typed, NULL),
    ROW("interactionClass", RULE_CLASS, interaction_class, NULL));
static const rule objects[] = LIST(ROW("objectClass", RULE_CLASS, object_class, NULL));
static const rule interactions[] = LIST(ROW("interactionClass", RULE_CLASS, interaction_class, NULL));

static const rule input_types[] = LIST(ITEM("dataType", REFERENCE, RULE_PART));
static const rule dimension[] = LIST(CELL("dataType", REFERENCE, RULE_BINDING | RULE_2010),
    TABLE("inputDataTypes", RULE_2025 | RULE_MANDATORY, input_types),
    PROSE("inputDataDescription", RULE_2025 | RULE_MANDATORY), CELL("upperBound", POSITIVE, RULE_BINDING | RULE_VITAL),
    PROSE("normalization", RULE_MANDATORY), PROSE("outputDataSemantics", RULE_2025 | RULE_MANDATORY),
    CELL("value", RANGE, RULE_BINDING | RULE_VITAL, .keywords = excluded));
static const rule dimensions[] = LIST(ROW("dimension", 0, dimension, NULL));

static const rule times[] = LIST(TABLE("timeStamp", RULE_RENAMED, typed, .alias = "logicalTime"),
    TABLE("lookahead", RULE_RENAMED, typed, .alias = "logicalTimeInterval"));
static const rule tags[] = LIST(TABLE("updateReflectTag", 0, typed), TABLE("sendReceiveTag", 0, typed),
    TABLE("deleteRemoveTag", 0, typed), TABLE("divestitureRequestTag", 0, typed),
    TABLE("divestitureCompletionTag", 0, typed), TABLE("acquisitionRequestTag", 0, typed),
    TABLE("requestUpdateTag", 0, typed));
static const rule point[] = LIST(DATATYPE, CHOICE("capability", capabilities, RULE_BINDING), SEMANTICS);
static const rule synchronizations[] = LIST(
    {"synchronizationPoint", SHAPE_ROW, SYNTAX_NAME, RULE_ADVISORY, point, "label", "synchronization"});
static const rule transportation[] = LIST(CHOICE("reliable", answers, RULE_BINDING),
    PROSE("semantics", 0, .alias = "description"));
static const rule transportations[] = LIST(ROW("transportation", 0, transportation, .keywords = transportation_names));
static const rule switches[] = LIST(SWITCH("autoProvide", 0), SWITCH("conveyRegionDesignatorSets", 0),
    SWITCH("conveyProducingFederate", RULE_2010), SWITCH("attributeScopeAdvisory", 0),
    SWITCH("attributeRelevanceAdvisory", 0), SWITCH("objectClassRelevanceAdvisory", 0),
    SWITCH("interactionRelevanceAdvisory", 0), SWITCH("serviceReporting", 0), SWITCH("exceptionReporting", 0),
    SWITCH("delaySubscriptionEvaluation", 0), SWITCH("nonRegulatedGrant", RULE_2025),
    CHOICE("automaticResignAction", resign_actions, RULE_BINDING, .key = "resignAction"),
    SWITCH("allowRelaxedDDM", RULE_2025), SWITCH("advisoriesUseKnownClass", RULE_2025),
    SWITCH("sendServiceReportsToFile", RULE_2025));
static const rule update_rate[] = LIST(CELL("rate", DECIMAL, RULE_BINDING), SEMANTICS);
static const rule update_rates[] = LIST(ROW("updateRate", 0, update_rate, NULL));

static const rule basic[] = LIST(CELL("size", INTEGER, RULE_BINDING), PROSE("interpretation", 0),
    CHOICE("endian", endians, RULE_BINDING), PROSE("encoding", 0));
static const rule simple[] = LIST(REPRESENTATION, PROSE("units", 0), PROSE("resolution", 0), PROSE("accuracy", 0),
    SEMANTICS);
static const rule reference_type[] = LIST(CELL("representation", REFERENCE, RULE_BINDING | RULE_MANDATORY),
    CELL("referenceClass", NAME, RULE_BINDING | RULE_MANDATORY),
    CELL("referencedAttribute", NAME, RULE_BINDING | RULE_MANDATORY), SEMANTICS);
static const rule enumerator[] = LIST(ITEM("value", PROSE, RULE_PART, .alias = "values"));
static const rule enumerated[] = LIST(REPRESENTATION, SEMANTICS, ROW("enumerator", RULE_PART, enumerator, NULL));
static const rule array[] = LIST(DATATYPE, CELL("cardinality", CARDINALITY, RULE_BINDING, .keywords = dynamic),
    ENCODING, SEMANTICS);
static const rule record[] = LIST(ENCODING, SEMANTICS, ROW("field", RULE_PART | RULE_ORDERED, typed, NULL));
static const rule alternative[] = LIST(CELL("name", NAME, RULE_BINDING), DATATYPE, SEMANTICS);
static const rule variant[] = LIST(CELL("discriminant", NAME, RULE_BINDING), DATATYPE,
    {"alternative", SHAPE_ROW, SYNTAX_PROSE, RULE_PART, alternative, "enumerator"}, ENCODING, SEMANTICS);

#define KIND(tag, flags, children, table) ROW(tag, RULE_DATATYPE | RULE_ADVISORY | (flags), children, NULL, table)
static const rule datatypes[] = LIST(
    KIND("basicData", 0, basic, "basicDataRepresentations"),
    KIND("simpleData", 0, simple, "simpleDataTypes"),
    KIND("referenceDataType", RULE_2025, reference_type, "referenceDataTypes"),
    KIND("enumeratedData", 0, enumerated, "enumeratedDataTypes"),
    KIND("arrayData", 0, array, "arrayDataTypes"),
    KIND("fixedRecordData", 0, record, "fixedRecordDataTypes"),
    KIND("variantRecordData", 0, variant, "variantRecordDataTypes"));

static const rule note[] = LIST(SEMANTICS);
static const rule notes[] = LIST({"note", SHAPE_ROW, SYNTAX_LABEL, 0, note, "label"});

static const rule tables[] = LIST(TABLE("modelIdentification", 0, identification), TABLE("objects", 0, objects),
    TABLE("interactions", 0, interactions), TABLE("dimensions", RULE_EXPECTED, dimensions), TABLE("time", 0, times),
    TABLE("tags", 0, tags), TABLE("synchronizations", 0, synchronizations),
    TABLE("transportations", RULE_EXPECTED, transportations), TABLE("switches", 0, switches),
    TABLE("updateRates", 0, update_rates), TABLE("dataTypes", 0, datatypes), TABLE("notes", 0, notes),
    ROW("routingSpace", 0, dimensions, NULL));

const rule schema_root = TABLE("objectModel", 0, tables);
/* clang-format on */

const rule *schema_child(const rule *parent, const char *tag)
{
    for (const rule *child = parent->children; child && child->tag; child++)
        if (child->tag[0] == tag[0] && strcmp(child->tag, tag) == 0)
            return child;
    return NULL;
}

const rule *schema_match(const rule *parent, const char *spelling)
{
    const rule *exact = schema_child(parent, spelling);
    for (const rule *child = parent->children; !exact && child && child->tag; child++)
        if (spells(spelling, child->tag) || spells(spelling, child->alias))
            return child;
    return exact;
}

bool schema_is_wrapper(const rule *parent, const char *spelling)
{
    for (const rule *child = parent->children; child && child->tag; child++)
        if (spells(spelling, child->wrapper))
            return true;
    return false;
}

int schema_keyword(const rule *of, const char *text)
{
    for (const keyword *candidate = of->keywords; candidate && candidate->word; candidate++) {
        bool found = spells(text, candidate->word);
        for (size_t i = 0; !found && i < G_N_ELEMENTS(candidate->synonyms); i++)
            found = spells(text, candidate->synonyms[i]);
        if (found)
            return (int)(candidate - of->keywords);
    }
    return -1;
}
