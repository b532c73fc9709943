# The recorder decodes every report.
fom: ../models/airspace/airspace.xml
end: 300
federates:
  - {plugin: airspace, type: centre}
  - {plugin: airspace, type: aircraft, count: 400, parameters: {patches: 400, sensor-range: 0}}
  - {plugin: recorder, parameters: {file: /dev/null}}
