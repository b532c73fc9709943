<?xml version="1.0" encoding="UTF-8"?>
<!-- One datatype or more of each encoding. -->
<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">
  <objects>
    <objectClass name="Probe">
      <attribute name="Reading" dataType="Choice"/>
      <attribute name="default" dataType="HLAboolean"/>
    </objectClass>
  </objects>
  <interactions><interactionClass name="Ping"><parameter name="Text" dataType="Name"/></interactionClass></interactions>
  <dataTypes>
    <basicData name="Signed24" size="24" endian="Big" encoding="Signed integer"/>
    <basicData name="Signed8" size="8" endian="Big" interpretation="Integer in [-128, 127]"/>
    <simpleData name="Celsius" representation="HLAfloat32LE" semantics="Ends */ no comment, /* opens none??/"/>
    <referenceDataType name="ProbeName" representation="HLAunicodeString" referenceClass="Probe"
                       referencedAttribute="HLAobjectInstanceName"/>
    <enumeratedData name="Kind" representation="HLAoctet">
      <enumerator name="None" values="0"/>
      <enumerator name="Small" values="1"/>
      <enumerator name="Large" values="9"/>
      <enumerator name="Huge" values="3 4"/>
      <enumerator name="Text" values="200"/>
    </enumeratedData>
    <enumeratedData name="Wide" representation="HLAunsignedInteger64LE">
      <enumerator name="Top" values="18446744073709551615"/>
      <enumerator name="Middle" values="0x8000000000000000"/>
    </enumeratedData>
    <fixedRecordData name="Mixed" encoding="HLAfixedRecord">
      <field name="Octet" dataType="HLAoctet"/>
      <field name="Short" dataType="HLAinteger16BE"/>
      <field name="Double" dataType="HLAfloat64BE"/>
    </fixedRecordData>
    <fixedRecordData name="Nine" encoding="HLAfixedRecord">
      <field name="Double" dataType="HLAfloat64BE"/>
      <field name="Octet" dataType="HLAoctet"/>
    </fixedRecordData>
    <arrayData name="TwoNines" dataType="Nine" cardinality="2" encoding="HLAfixedArray"/>
    <arrayData name="Grid" dataType="Signed24" cardinality="2,2" encoding="HLAfixedArray"/>
    <arrayData name="Doubles" dataType="HLAfloat64BE" cardinality="Dynamic" encoding="HLAvariableArray"/>
    <arrayData name="FewLists" dataType="Doubles" cardinality="[1..3]" encoding="HLAvariableArray"/>
    <variantRecordData name="Choice" discriminant="Kind" dataType="Kind" encoding="HLAvariantRecord">
      <alternative enumerator="Small" name="Short" dataType="HLAinteger16BE"/>
      <alternative enumerator="[Large .. Huge]" name="Double" dataType="HLAfloat64BE"/>
    </variantRecordData>
    <variantRecordData name="Otherwise" discriminant="Which" dataType="Wide" encoding="HLAvariantRecord">
      <alternative enumerator="Middle" name="NA" dataType="NA"/>
      <alternative enumerator="HLAother" name="Rest" dataType="Signed8"/>
    </variantRecordData>
    <fixedRecordData name="ChoiceThenOctet" encoding="HLAfixedRecord">
      <field name="Choice" dataType="Choice"/>
      <field name="Octet" dataType="HLAoctet"/>
    </fixedRecordData>
    <variantRecordData name="Extendable" discriminant="Kind" dataType="Kind" encoding="HLAextendableVariantRecord">
      <alternative enumerator="Small, Large" name="Short" dataType="HLAinteger16BE"/>
      <alternative enumerator="Text" name="Shorts" dataType="Shorts"/>
    </variantRecordData>
    <arrayData name="Extendables" dataType="Extendable" cardinality="Dynamic" encoding="HLAvariableArray"/>
    <variantRecordData name="Extended" discriminant="Kind" dataType="Kind" encoding="RPRextendedVariantRecord">
      <alternative enumerator="Small" name="Name" dataType="Name"/>
    </variantRecordData>
    <arrayData name="Name" dataType="HLAASCIIchar" cardinality="Dynamic" encoding="RPRnullTerminatedArray"/>
    <arrayData name="WideName" dataType="HLAunicodeChar" cardinality="Dynamic" encoding="RPRnullTerminatedArray"/>
    <arrayData name="Shorts" dataType="HLAinteger16LE" cardinality="Dynamic" encoding="RPRlengthlessArray"/>
    <arrayData name="Bytes" dataType="HLAoctet" cardinality="[1..2147483647]" encoding="RPRlengthlessArray"/>
    <arrayData name="Nines" dataType="Nine" cardinality="Dynamic" encoding="RPRlengthlessArray"/>
    <arrayData name="To32" dataType="HLAoctet" cardinality="Dynamic" encoding="RPRpaddingTo32Array"/>
    <arrayData name="To64" dataType="HLAoctet" cardinality="Dynamic" encoding="RPRpaddingTo64Array"/>
    <fixedRecordData name="Padded" encoding="HLAfixedRecord">
      <field name="Name" dataType="Name"/>
      <field name="Padding" dataType="To32"/>
      <field name="Octet" dataType="HLAoctet"/>
      <field name="Padding2" dataType="To64"/>
    </fixedRecordData>
    <arrayData name="Paddeds" dataType="Padded" cardinality="Dynamic" encoding="RPRlengthlessArray"/>
    <fixedRecordData name="SphericalHarmonicAntennaStruct" encoding="HLAfixedRecord">
      <field name="Order" dataType="HLAoctet"/>
      <field name="Coefficients" dataType="Shorts"/>
      <field name="After" dataType="HLAoctet"/>
    </fixedRecordData>
    <fixedRecordData name="SilentEntityStruct" encoding="HLAfixedRecord">
      <field name="NumberOfAppearanceRecords" dataType="Signed8"/>
      <field name="EntityAppearance" dataType="Shorts"/>
    </fixedRecordData>
    <arrayData name="SilentEntities" dataType="SilentEntityStruct" encoding="RPRlengthlessArray"/>
    <fixedRecordData name="Odd-names" encoding="HLAfixedRecord">
      <field name="int" dataType="HLAtoken"/>
      <field name="a.b" dataType="Celsius"/>
      <field name="a-b" dataType="ProbeName"/>
      <field name="速度" dataType="HLAinteger64BE"/>
    </fixedRecordData>
    <simpleData name="Odd.names" representation="HLAoctet"/>
    <simpleData name="Mixed_encode" representation="HLAoctet"/>
    <arrayData name="Custom" dataType="HLAoctet" cardinality="Dynamic" encoding="Zipped"/>
  </dataTypes>
</objectModel>
