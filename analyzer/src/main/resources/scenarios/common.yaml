version: 1
scenarios:
  - name: a collector's report of a gap is an incident
    input: |
      2026-03-10T09:00:00+0000 worker-1 faultline[7]: Faultline gap: journald dropped 912 messages from kubelet.service
    expect: [monitor.source-gap]
    nodes: [worker-1]
  - name: a few errors that no rule knows raise nothing
    input: |
      E0310 09:00:00.000000 7 ledger.go:12] "Cannot balance the books" account=4711
      E0310 09:05:00.000000 7 ledger.go:12] "Cannot balance the books" account=4712
    expect: []
  - name: a pod's later row replaces its earlier one
    input: |
      web-0   0/1   CrashLoopBackOff   4   5m
      web-0   1/1   Running            5   7m
    expect: []
  - name: a volume that attaches once the drained node lets go raises nothing
    input: |
      50s   Warning   FailedAttachVolume       pod/orders-0   Multi-Attach error for volume "pvc-51c0" Volume is already exclusively attached to one node
      36s   Normal    SuccessfulAttachVolume   pod/orders-0   AttachVolume.Attach succeeded for volume "pvc-51c0"
    expect: []
