repo:
  namespace: fedwarp
  api: v2.0
