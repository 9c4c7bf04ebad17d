version: 1
fragments:
  # Probes of a container that has just stopped fail too.
  probeOfStopped: 'container (?:is )?not (?:running|found)|CONTAINER_EXITED|stopped (?:state|container)|no such container'
causes:
  - id: workload.probe-failing
    title: A health probe keeps failing
    scope: workload
    meaning: The ${probe|health} probe keeps failing, so the pod gets no traffic or the kubelet restarts its container.
    hold: 3m
    quiet: 10m
    clearedBy: [pod-ready]
    explainedBy:
      - causes: [workload.oom-killed, workload.command-not-found, workload.config-missing, volume.permission-denied]
        reach: workload
      - {causes: [workload.crash-loop], reach: workload, unless: {restartedBy: probe}}
      - {causes: [cni.*, proxy.*, dns.*, control-plane.*], reach: workload, whenCause: {workload: '.'}}
      - {causes: [node.*, runtime.*, kubelet.*], reach: node}
      - {causes: [cni.*], reach: cluster, when: {workload: '{{networkWorkloads}}'}}
      - {causes: [cni.*, proxy.*], reach: node, when: {workload: '^$|{{networkWorkloads}}|{{addOnWorkloads}}|kube-proxy'}}
      - {causes: [cni.*], reach: node, when: {text: '{{unroutable}}|{{timedOut}}|connect: invalid argument'}}
      - {causes: [dns.*], reach: cluster, when: {workload: '^$|{{dnsWorkloads}}'}}
      - {causes: [dns.apiserver-unreachable], reach: cluster, when: {workload: '{{addOnWorkloads}}'}}
      - {causes: [control-plane.etcd-*], reach: cluster, when: {workload: '^$|{{controlPlaneWorkloads}}|{{addOnWorkloads}}|{{networkWorkloads}}'}}
      - {causes: [control-plane.scheduler-down], reach: cluster, when: {workload: scheduler}}
      - {causes: [control-plane.webhook-unreachable], reach: cluster, when: {workload: '^$|{{webhookWorkloads}}'}}
      - {causes: [control-plane.aggregated-api-down], reach: cluster, when: {workload: '^$|{{aggregatedWorkloads}}'}}
    triggers: [workload-rolled-out, config-edited]
    confirm:
      - text: Compare the probe's port, path and timeout with its failures.
        run: kubectl -n ${namespace} describe pod ${pod}
      - text: See what the program was doing.
        run: kubectl -n ${namespace} logs ${pod} --all-containers --tail=50
    fix:
      - text: If the program is unhealthy, mend it or what it depends on. If it is healthy, correct the probe, and make it listen on the pod's address rather than on localhost.
      - text: If it is only slow, add or lengthen a start-up probe, raise timeoutSeconds, or raise its CPU limit.
rules:
  - id: workload-probe-restarts-container
    proves: workload.probe-failing
    priority: -5
    from: [log, event]
    contains: [failed liveness probe, failed startup probe, 'is unhealthy, it will be killed']
    extract: ['failed (?P<probe>liveness|startup) probe', 'Container (?P<container>[a-z0-9-]+) failed']
    set: {restartedBy: probe}
    samples:
      match:
        - 'Killing Container web failed liveness probe, will be restarted'
        - 'Killing Killing container with id docker://web:Container failed liveness probe.. Container will be killed and recreated.'
      miss: ['Killing Stopping container web']
  - id: workload-liveness-fails
    proves: workload.probe-failing
    priority: -5
    from: [log, event]
    threshold: 3
    contains: [Liveness]
    match: 'Liveness probe (?:failed|for .* failed)|"Probe failed" probeType="Liveness"'
    unless: '{{probeOfStopped}}'
    set: {probe: liveness, restartedBy: probe}
    samples:
      match: ['Unhealthy Liveness probe failed: HTTP probe failed with statuscode: 500', '"Probe failed" probeType="Liveness" pod="shop/web-0"']
      miss: ['Unhealthy Liveness probe failed: cannot exec in a stopped container']
  - id: workload-readiness-fails
    proves: workload.probe-failing
    priority: -5
    from: [log, event]
    threshold: 6
    lasting: 90s
    contains: [Readiness]
    match: 'Readiness probe (?:failed|for .* failed)|"Probe failed" probeType="Readiness"'
    unless: '{{probeOfStopped}}'
    set: {probe: readiness}
    samples:
      match: ['Unhealthy Readiness probe failed: HTTP probe failed with statuscode: 503']
      miss: ['"SyncLoop (probe)" probe="readiness" status="ready" pod="shop/web-0"']
  # A start-up probe is meant to fail until the program is up.
  - id: workload-startup-fails
    proves: workload.probe-failing
    priority: -5
    from: [log, event]
    threshold: 10
    lasting: 5m
    hold: 10m
    contains: [Startup]
    match: 'Startup probe failed|"Probe failed" probeType="Startup"'
    set: {probe: start-up}
    samples:
      match: ['Unhealthy Startup probe failed: dial tcp 10.244.1.7:8080: connect: connection refused']
      miss: ['"SyncLoop (probe)" probe="startup" status="started" pod="shop/web-0"']
