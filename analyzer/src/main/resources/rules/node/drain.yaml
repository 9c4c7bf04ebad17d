version: 1
causes:
  - id: node.drain-blocked
    title: A disruption budget blocks a drain
    scope: node
    severity: warning
    meaning: The pod ${heldPod|in the evidence} cannot be evicted, because ${refusal|its disruption budget allows no disruption}. ${balance|The drain waits until that changes.}
    # A drain is meant to wait while the pods that it has moved start elsewhere.
    hold: 5m
    clearedBy: [evicted]
    compare: [blocked-drain]
    requires: {refusedBy: '.'}
    faultObject: {kind: PodDisruptionBudget, namespace: '${budgetNamespace}', name: '${budget}', group: true}
    confirm:
      - text: Find the budgets that allow no disruption.
        run: kubectl get poddisruptionbudgets -A
      - text: Read which pods this one counts, and how many it needs.
        run: kubectl -n ${budgetNamespace} describe poddisruptionbudget ${budget}
        when: {budget: '.'}
    fix:
      - text: Narrow the budgets' selectors, so that only one of them covers the pod.
        when: {refusedBy: budgets}
      - text: Mend the workload's unready pods or add a replica, so that the budget has one to spare. A budget that needs every replica never allows an eviction, so loosen it.
      - text: If the maintenance can wait, let the node take pods again.
        run: kubectl uncordon ${node}
        when: {node: '.'}
rules:
  - id: node-eviction-refused
    proves: node.drain-blocked
    from: [log, event]
    contains: ["would violate the pod's disruption budget", Eviction blocked by Too many Requests, /eviction 429 Too Many Requests]
    # The descheduler and the vertical autoscaler only try, and move on.
    unless: '\(ignoring\)|pods_eviction_restriction|updater\.go'
    extract: ['evicting pods?[/ ]"(?P<pod>[a-z0-9.-]+)"(?: -n "(?P<namespace>[a-z0-9-]+)")?', 'evict(?:ing)? pods?[/ ]"?(?:[a-z0-9-]+/)?(?P<heldPod>[a-z0-9.-]+)']
    set: {refusedBy: budget}
    samples:
      match:
        - 'error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        - 'failed to evict pod shop/db-0 within allowed timeout (last error: Cannot evict pod as it would violate the pod''s disruption budget.)'
        - 'POST https://api.example/api/v1/namespaces/shop/pods/db-0/eviction 429 Too Many Requests in 12 milliseconds'
      miss: ['error when evicting pod (ignoring) "db-0": Cannot evict pod as it would violate the pod''s disruption budget.']
  - id: node-eviction-has-two-budgets
    proves: node.drain-blocked
    from: [log, event]
    hold: 0s
    contains: [has more than one PodDisruptionBudget]
    extract: ['evicting pods?[/ ]"(?P<pod>[a-z0-9.-]+)"(?: -n "(?P<namespace>[a-z0-9-]+)")?', 'evicting pods?[/ ]"(?P<heldPod>[a-z0-9.-]+)']
    set: {refusedBy: budgets, refusal: more than one disruption budget covers it}
    samples:
      match: ['error when evicting pods/"db-0" -n "shop": This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.']
      miss: ['evicting pod shop/db-0']
  # The comparison decides whether a budget holds what is left on it.
  - id: node-cordoned
    proves: node.drain-blocked
    from: state
    priority: -20
    contains: ['Node status=Ready,SchedulingDisabled']
    samples:
      match: ['Node status=Ready,SchedulingDisabled']
      miss: ['Node status=Ready']
  - id: pod-evicted-by-drain
    passes: [evicted]
    from: log
    contains: [' evicted']
    match: '^pod[/ ]"?(?P<pod>[a-z0-9.-]+)"? evicted$'
    samples:
      match: ['pod/db-0 evicted']
      miss: ['evicting pod shop/db-0']
