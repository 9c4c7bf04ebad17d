version: 1
causes:
  - id: unknown.burst
    title: A flood of errors that no rule knows
    scope: node
    severity: warning
    meaning: 'One kind of warning or error keeps coming, and no rule recognises it: "${template}".'
    hold: 0s
    quiet: 2m
    explainedBy:
      - {causes: [node.*, runtime.*, kubelet.*, proxy.*, cni.*, unknown.sandbox-failure], reach: node}
      - {causes: [control-plane.*, dns.*], reach: cluster}
      - {causes: [image.*, volume.*, workload.*, scheduling.*], reach: workload}
    triggers: [cluster-upgraded, config-edited, network-changed, node-rebooted, workload-rolled-out]
    confirm:
      - text: On ${node|the node}, read what came just before the first of these lines.
        run: journalctl --since -30min --no-pager
    fix:
      - text: Deal with the error. Then add a rule that names its cause, or one with `ignores` if it is harmless.
rules:
  - id: unrecognised-flood
    proves: unknown.burst
    from: [log, event]
    check: unrecognised-error
    priority: -100
    threshold: 200
    lasting: 2m
    perMinute: 20
    samples:
      match: ['E0102 15:04:05.000000 7 ledger.go:12] "Cannot balance the books" account=4711']
      miss: ['I0102 15:04:05.000000 7 ledger.go:12] "Balanced the books" account=4711']
