# Two kinds of aircraft, and the centres that control them: fedwarp run examples/airspace.yaml
federation: airspace
fom:
  - ../models/airspace/airspace.xml
end: 120

# airspace.xml says the same. RPR FOM 2.0, which --fom can put in its place, has no dimensions of its own.
dimensions:
  - {name: East, upper-bound: 65536}
  - {name: North, upper-bound: 65536}
  - {name: Addressee, upper-bound: 4294967296}
attributes:
  - {name: [BaseEntity.EntityIdentifier, BaseEntity.Spatial], dimensions: [East, North]}
interactions:
  - {name: SetData, dimensions: [Addressee]}

federates:
  - name: centre
    plugin: airspace
    type: centre
    count: 2
    parameters: {width: 150000, sectors: 2, sweep-interval: 20}

  - name: airliner
    plugin: airspace
    type: aircraft
    count: 150
    parameters: {width: 150000, patches: 150}

  - name: interceptor
    plugin: airspace
    type: aircraft
    count: 6
    parameters: {width: 150000, speed: 600, report-interval: 0.5, sensor-range: 40000}
