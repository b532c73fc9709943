fom: @NAME@.xml
end: 1000
federates:
  - plugin: build/@NAME@.so
    type: walker
    count: 50
    parameters: {stride: 1}
