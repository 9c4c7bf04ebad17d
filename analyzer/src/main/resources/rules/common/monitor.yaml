# Faults of Faultline's own sources. The engine raises monitor.source-silent from missing heartbeats.
version: 1
causes:
  - id: monitor.source-silent
    title: A collector has gone silent
    scope: node
    severity: warning
    meaning: >-
      Nothing has come from the source ${source}, although its node or cluster still exists. Faults there go unseen, and
      its open incidents cannot close.
    hold: 3m
    explainedBy:
      - {causes: [kubelet.stopped-posting, runtime.down, node.kernel-*, node.*-pressure, node.filesystem-readonly], reach: node, when: {node: .}}
    confirm:
      - text: Where the collector runs, check its settings and its connections.
        run: faultline doctor
      - text: Read the collector's log, and ask its /healthz.
    fix:
      - text: Start the collector again. It resumes where it stopped.
      - text: If the source was removed on purpose, resolve this incident by hand, and the source is forgotten.
  - id: monitor.source-gap
    title: A collector lost observations
    scope: node
    severity: warning
    meaning: Some lines or events were gone before they could be read, so a fault in that time may have been missed.
    hold: 0s
    quiet: 10m
    confirm:
      - text: The evidence says what was lost and why. For a journal, see how much of it the node keeps.
        run: journalctl --disk-usage
    fix:
      - text: For a vacuumed journal or a rotated file, keep more of it, or shorten the collector's outages.
      - text: For suppressed messages, raise RateLimitBurst in journald.conf or LogRateLimitBurst in the unit.
rules:
  - id: monitor-gap-reported
    proves: monitor.source-gap
    from: log
    about: node
    contains: ['Faultline gap: ']
    match: '^Faultline gap: '
    priority: 100
    samples:
      match: ['Faultline gap: the journal no longer holds the last entry that was sent']
      miss: ['user said "Faultline gap: none"']
