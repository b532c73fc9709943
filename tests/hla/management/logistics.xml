<objectModel>
  <objects>
    <objectClass name="Vehicle">
      <attribute name="Arrival" dataType="HLAinteger32BE" order="TimeStamp" transportation="HLAreliable"/>
    </objectClass>
  </objects>
</objectModel>
