<?xml version="1.0"?>
<!DOCTYPE objectModel SYSTEM "HLA.dtd">
<objectModel name="Fleet" type="FOM" version="1.2" date="2024-03-09" sponsor="The harbour" pocName="A. Pilot">
  <objects>
    <objectClass name="HLAobjectRoot">
      <objectClass name="Ship" nameNotes="1" sharing="PublishSubscribe" semantics="Anything that floats.">
        <attribute name="Position" dataType="Point" ownership="DivestAcquire" sharing="PublishSubscribe"
                   dimensions="Sea.X Sea.Y" transportation="HLAbestEffort" order="TimeStamp"/>
        <attribute name="Flag" dataType="Colour" ownership="NoTransfer" sharing="Publish" dimensions="NA"
                   transportation="HLAreliable" order="Receive"/>
        <objectClass name="Tanker" sharing="Subscribe">
          <attribute name="Cargo" dataType="HLAfloat32BE" order="TimeStamp"/>
        </objectClass>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass name="HLAinteractionRoot">
      <interactionClass name="Hail" sharing="Publish" dimensions="Sea.X Sea.Y" transportation="HLAreliable"
                        order="TimeStamp">
        <parameter name="Text" dataType="HLAASCIIstring"/>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dimensions>
    <dimension name="Sea.X" upperBound="100" value="[10..20)"/>
    <dimension name="Sea.Y" upperBound="50" value="Excluded"/>
  </dimensions>
  <synchronizations><synchronization label="Sail" dataType="NA" capability="RegisterAchieve"/></synchronizations>
  <switches autoProvide="Enabled" serviceReporting="Disabled"/>
  <dataTypes>
    <enumeratedDataTypes>
      <enumeratedData name="Colour" representation="HLAinteger32BE">
        <enumerator name="Red" values="1"/>
        <enumerator name="Blue" values="2 3"/>
      </enumeratedData>
    </enumeratedDataTypes>
    <fixedRecordDataTypes>
      <fixedRecordData name="Point" encoding="HLAfixedRecord">
        <field name="X" dataType="HLAfloat64BE"/>
        <field name="Y" dataType="HLAfloat64BE"/>
      </fixedRecordData>
    </fixedRecordDataTypes>
  </dataTypes>
  <notes><note name="1" semantics="Submarines too."/></notes>
</objectModel>
