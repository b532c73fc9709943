<?xml version="1.0" encoding="UTF-8"?>
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">
  <modelIdentification><name>Fleet extension</name><copyright>Nobody</copyright></modelIdentification>
  <objects>
    <objectClass>
      <name>HLAobjectRoot</name>
      <objectClass noteReferences="Note1">
        <name>Ship</name>
        <directedInteraction><name>HLAinteractionRoot.Hail</name><sharing>Subscribe</sharing></directedInteraction>
        <dimensions><dimension>Owner</dimension></dimensions>
        <attribute><name>Crew</name><dataType>HLAunsignedInteger16BE</dataType><valueRequired>true</valueRequired></attribute>
        <attribute><name>Escort</name><dataType>ShipReference</dataType></attribute>
      </objectClass>
    </objectClass>
  </objects>
  <dimensions>
    <dimension>
      <name>Owner</name><inputDataTypes><dataType>Colour</dataType></inputDataTypes>
      <inputDataDescription>The flag</inputDataDescription><upperBound>4</upperBound>
      <normalization>linear</normalization><outputDataSemantics>A navy</outputDataSemantics>
    </dimension>
  </dimensions>
  <time><logicalTime><dataType>HLAfloat64Time</dataType></logicalTime></time>
  <dataTypes>
    <referenceDataTypes>
      <referenceDataType>
        <name>ShipReference</name><representation>HLAunicodeString</representation>
        <referenceClass>HLAobjectRoot.Ship</referenceClass><referencedAttribute>HLAobjectInstanceName</referencedAttribute>
      </referenceDataType>
    </referenceDataTypes>
    <enumeratedDataTypes>
      <enumeratedData><name>Colour</name><enumerator><name>Green</name><value>4</value></enumerator></enumeratedData>
    </enumeratedDataTypes>
  </dataTypes>
  <notes><note><label>Note1</label><semantics>Now with a crew.</semantics></note></notes>
</objectModel>
