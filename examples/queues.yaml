# Two streams of jobs that meet in a network of queues: FEDWARP_PATH=build/examples fedwarp run examples/queues.yaml
end: 100000
warm-up: 1000

lps:
  - name: walk-in
    plugin: queues
    type: source
    parameters: {mean: 2, next: desk, next-index: 0}

  - name: booked
    plugin: queues
    type: source
    parameters: {mean: 4, next: desk, next-index: 1}

  - name: desk
    plugin: queues
    type: station
    rows: queues.csv
