<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010">
  <modelIdentification>
    <name>Fleet</name><type>FOM</type><version>1.2</version><modificationDate>2024-03-09</modificationDate>
    <securityClassification>Unclassified</securityClassification><purpose>Tests</purpose>
    <description>Ships &amp; their signals</description>
    <keyword><keywordValue>sea</keywordValue></keyword>
    <poc><pocType>Sponsor</pocType><pocOrg>The harbour</pocOrg><pocEmail>pilot@harbour.example</pocEmail></poc>
    <reference><type>Standalone</type><identification>charts</identification></reference>
    <glyph type="GIF" width="1" height="1" alt="A dot">R0lG</glyph>
  </modelIdentification>
  <objects>
    <objectClass>
      <name>HLAobjectRoot</name>
      <objectClass notes="Note1">
        <name>Ship</name><sharing>PublishSubscribe</sharing><semantics>Anything that floats.</semantics>
        <attribute>
          <name>Position</name><dataType>Point</dataType><updateType>Periodic</updateType>
          <updateCondition>Each minute</updateCondition><ownership>DivestAcquire</ownership>
          <sharing>PublishSubscribe</sharing>
          <dimensions><dimension>Sea.X</dimension><dimension>Sea.Y</dimension></dimensions>
          <transportation>HLAbestEffort</transportation><order>TimeStamp</order>
        </attribute>
        <attribute>
          <name>Flag</name><dataType>Colour</dataType><ownership>NoTransfer</ownership><sharing>Publish</sharing>
          <transportation>HLAreliable</transportation><order>Receive</order>
        </attribute>
        <objectClass>
          <name>Tanker</name><sharing>Subscribe</sharing>
          <attribute><name>Cargo</name><dataType>HLAfloat32BE</dataType><order>TimeStamp</order></attribute>
        </objectClass>
      </objectClass>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass>
      <name>HLAinteractionRoot</name>
      <interactionClass>
        <name>Hail</name><sharing>Publish</sharing>
        <dimensions><dimension>Sea.X</dimension><dimension>Sea.Y</dimension></dimensions>
        <transportation>HLAreliable</transportation><order>TimeStamp</order>
        <parameter><name>Text</name><dataType>HLAASCIIstring</dataType></parameter>
      </interactionClass>
    </interactionClass>
  </interactions>
  <dimensions>
    <dimension>
      <name>Sea.X</name><dataType>Metres</dataType><upperBound>100</upperBound>
      <normalization>linear</normalization><value>[10..20)</value>
    </dimension>
    <dimension><name>Sea.Y</name><upperBound>50</upperBound><value>Excluded</value></dimension>
  </dimensions>
  <time>
    <timeStamp><dataType>HLAfloat64Time</dataType><semantics>Hours</semantics></timeStamp>
    <lookahead><dataType>HLAfloat64Time</dataType></lookahead>
  </time>
  <tags><sendReceiveTag><dataType>HLAASCIIstring</dataType></sendReceiveTag></tags>
  <synchronizations>
    <synchronizationPoint><label>Sail</label><capability>RegisterAchieve</capability></synchronizationPoint>
  </synchronizations>
  <transportations><transportation><name>Pigeon</name><reliable>No</reliable></transportation></transportations>
  <switches><autoProvide isEnabled="true"/><automaticResignAction resignAction="DeleteObjects"/></switches>
  <updateRates><updateRate><name>Slow</name><rate>0.5</rate></updateRate></updateRates>
  <dataTypes>
    <simpleDataTypes>
      <simpleData><name>Metres</name><representation>HLAfloat64BE</representation><units>m</units></simpleData>
    </simpleDataTypes>
    <enumeratedDataTypes>
      <enumeratedData>
        <name>Colour</name><representation>HLAinteger32BE</representation>
        <enumerator><name>Red</name><value>1</value></enumerator>
        <enumerator><name>Blue</name><value>2</value></enumerator>
      </enumeratedData>
    </enumeratedDataTypes>
    <fixedRecordDataTypes>
      <fixedRecordData>
        <name>Point</name><encoding>HLAfixedRecord</encoding>
        <field><name>X</name><dataType>Metres</dataType></field>
        <field><name>Y</name><dataType>Metres</dataType></field>
      </fixedRecordData>
    </fixedRecordDataTypes>
  </dataTypes>
  <notes><note><label>Note1</label><semantics>Submarines too.</semantics></note></notes>
</objectModel>
