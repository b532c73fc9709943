<objectModel>
  <objects>
    <objectClass name="Stall">
      <attribute name="Price" order="TimeStamp"/>
    </objectClass>
  </objects>
  <interactions>
    <interactionClass name="Offer" order="TimeStamp"/>
  </interactions>
</objectModel>
