# Two kinds of aircraft, and the centres that watch them: fedwarp run examples/airspace.yaml
federation: airspace
fom:
  - ../models/airspace/airspace.xml
end: 120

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
    parameters: {width: 150000}

  - name: interceptor
    plugin: airspace
    type: aircraft
    count: 6
    parameters: {width: 150000, speed: 600, report-interval: 0.5}
