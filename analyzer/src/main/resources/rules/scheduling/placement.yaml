version: 1
fragments:
  unscheduled: 'FailedScheduling|\d+/\d+ nodes (?:are )?(?:available|unavailable)|No nodes are available that match|failed to fit in any node|fit failure (?:summary )?on node|reason=Unschedulable|Unable to schedule pod|Failed for reason \w+ and possibly others'
  noFit: 'node\(s\) (?:had|didn.t (?:match|satisfy|have free ports)|were|unavailable)|pod affinity terms conflict|MatchNodeSelector|PodToleratesNodeTaints|MatchInterPodAffinity|PodFits(?:Host)?Ports|NoVolumeZoneConflict|VolumeNodeConflict|Node(?:Unschedulable|NotReady|Under|OutOfDisk|NetworkUnavailable)|CheckServiceAffinity'
  nodeFull: 'Insufficient [a-z]|Too many pods|PodExceeds(?:Free|Max)|PodFitsResources|didn.t have enough resource|exceed max volume count|MaxVolumeCount|cannot allocate all claims'
  volumeElsewhere: 'volume node affinity conflict|no available volume zone|NoVolumeZoneConflict|VolumeNodeConflict|PersistentVolume.s node affinity'
  # Taints that a sick node gets, and the wordings that do not name the taint.
  sickNodes: 'not-?ready|not ready|unreachable|pressure|network-?unavailable|unavailable network|OutOfDisk|out of disk|NodeUnder|agent-not-ready|uninitialized|untolerated taint\(s\)|taints that the pod|PodToleratesNodeTaints|no nodes (?:available to|are registered)|unknown conditions'
causes:
  - id: scheduling.insufficient-resources
    title: No node has room for the pod
    scope: workload
    meaning: The nodes that could run the pod have no room left for the ${resource|resources} that it requests. ${why|Requests count, not usage.}
    reasons: [cpu, memory, pods, ephemeral-storage, volumes, extended]
    compare: [node-capacity]
    hold: 10m
    quiet: 30m
    clearedBy: [scheduled]
    explainedBy:
      - {causes: [autoscaler.scale-up-failed], reach: candidates}
      - {causes: [node.gpu-fault], reach: candidates, when: {resource: gpu}}
      - {causes: [cni.ip-exhausted], reach: candidates, when: {resource: 'pod-eni|PrivateIPv4'}}
      - causes: [kubelet.stopped-posting, runtime.down, runtime.pleg-unhealthy]
        reach: candidates
        when: {text: 'not-ready|unreachable|not ready'}
    triggers: [workload-rolled-out]
    confirm:
      - text: Read the pod's requests and the scheduler's count for each reason.
        run: kubectl -n ${namespace} describe pod ${pod}
      - text: See what is already requested on each node.
        run: kubectl describe nodes | grep -E -A8 '^(Name|Allocated resources):'
    fix:
      - text: The nodes are at their limit of pods. Raise the kubelet's maxPods, if the pod network has the addresses, or use larger nodes.
        when: {reason: '^pods$'}
      - text: The nodes are at their limit of attached volumes. Use a machine type that attaches more, or spread the pods over more nodes.
        when: {reason: volumes}
      - text: Check that the device plugin runs on the nodes and advertises ${resource}.
        when: {resource: '/'}
      - text: Lower the requests of ${workload|the workload}, or of pods that ask for more than they use.
        when: {reason: '^$|cpu|memory|ephemeral'}
      - text: The failures began with a roll-out. Go back to the revision before it.
        run: kubectl -n ${namespace} rollout undo ${triggerKind}/${triggerName}
        when: {canUndo: 'yes'}
      - text: Add nodes of the kind that the pod may use, or raise the autoscaler's maximum for their pool.
  - id: scheduling.unsatisfiable
    title: No node fits the pod's constraints
    scope: workload
    meaning: The nodes are ruled out by ${constraint|taints, selectors, affinity, host ports or a volume's zone}. ${why|The scheduler's message counts the nodes for each reason.}
    reasons: [node-selector, node-affinity, pod-affinity, pod-anti-affinity, spread, taint, cordoned, host-port, volume-zone]
    compare: [node-constraints]
    hold: 10m
    quiet: 30m
    clearedBy: [scheduled]
    explainedBy:
      - {causes: [scheduling.insufficient-resources], reach: workload}
      - {causes: [autoscaler.scale-up-failed], reach: workload}
      - {causes: [volume.claim-unbound], reach: workload, unless: {text: '{{volumeElsewhere}}'}}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*, proxy.*], reach: candidates, when: {text: '{{sickNodes}}', reason: '^$|taint'}}
    triggers: [workload-rolled-out]
    confirm:
      - text: Read the scheduler's count for each reason, and the pod's selectors and tolerations.
        run: kubectl -n ${namespace} describe pod ${pod}
      - text: List the nodes' taints and zones.
        run: kubectl get nodes -o custom-columns='NAME:.metadata.name,CORDONED:.spec.unschedulable,ZONE:.metadata.labels.topology\.kubernetes\.io/zone,TAINTS:.spec.taints[*].key'
      - text: Read the pod's affinity, which kubectl describe leaves out.
        run: kubectl -n ${namespace} get pod ${pod} -o jsonpath='{.spec.affinity}{"\n"}'
        when: {constraint: affinity}
      - text: List the nodes' labels.
        run: kubectl get nodes --show-labels
        when: {constraint: node (?:selector|affinity)}
    fix:
      - text: The pod's volume is tied to one zone or node. Bring up a node there, and use WaitForFirstConsumer for new claims.
        when: {reason: volume-zone}
      - text: Add nodes, lower the replicas, or make the anti-affinity or spread a preference. A rolling update needs one place more than it has replicas, unless maxUnavailable is 1 or more.
        when: {constraint: 'anti-affinity|spread'}
      - text: Start the pods that it must run beside, or correct the affinity's labels and namespaces.
        when: {reason: pod-affinity}
      - text: Uncordon the nodes once their maintenance is over.
        run: kubectl uncordon ${cordonedNode}
        when: {reason: cordoned}
      - text: Give the pod a toleration for ${taint|the taint}, or remove the taint from a node that should run it.
        when: {reason: taint}
      - text: Drop the hostPort, choose another, or run no more replicas than there are nodes. A rolling update must stop the old pod first.
        when: {reason: host-port}
      - text: Correct the pod's selector or affinity, or give a node the labels that it asks for.
        when: {constraint: '^$|node (?:selector|affinity)'}
      - text: The failures began with a roll-out. Go back to the revision before it.
        run: kubectl -n ${namespace} rollout undo ${triggerKind}/${triggerName}
        when: {canUndo: 'yes'}
symptoms:
  - id: pod-pending
    title: Pods are waiting to start
    scope: workload
    clearedBy: [started]
    explainedBy:
      - {causes: [scheduling.*, volume.*, image.*, workload.config-missing, workload.service-account-missing, workload.create-failed, workload.rollout-stalled, unknown.sandbox-failure], reach: workload}
      - {causes: [volume.claim-unbound], along: [mounts]}
      - {causes: [autoscaler.scale-up-failed], reach: candidates}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*, proxy.*], reach: node}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*], reach: candidates}
      - {causes: [control-plane.scheduler-down], reach: cluster, when: {node: '^$'}}
      - {causes: [control-plane.etcd-*], reach: cluster}
rules:
  - id: scheduling-nodes-full
    proves: scheduling.insufficient-resources
    priority: -2
    contains: ['Insufficient ', Too many pods, PodExceeds, PodFitsResources, have enough resource, max volume count, MaxVolumeCount, cannot allocate all claims]
    match: ['{{unscheduled}}|\d+ Insufficient (?:cpu|memory|pods)|Insufficient (?:cpu|memory|pods) \(\d+\)', '{{nodeFull}}']
    unless: 'trigger scale-up|{{quotedCondition}}'
    check: nodes-full
    samples:
      match:
        - 'FailedScheduling 0/4 nodes are available: 1 node(s) had untolerated taint {role: infra}, 3 Insufficient memory.'
        - 'Pod condition PodScheduled=False reason=Unschedulable: 0/2 nodes are available: 2 Too many pods.'
        - 'fit failure on node (worker-1): Insufficient cpu'
        - 'failedScheduling Failed for reason PodExceedsFreeCPU and possibly others'
        - 'FailedScheduling 0/3 nodes are available: 3 cannot allocate all claims.'
      miss:
        - 'NodeHasInsufficientMemory Node worker-1 status is now: NodeHasInsufficientMemory'
        - "FailedScheduling 0/3 nodes are available: 1 Insufficient cpu, 3 node(s) didn't match node selector."
        - "FailedScheduling 0/2 nodes are available: 2 node(s) didn't match pod anti-affinity rules. preemption: 0/2 nodes are available: 2 Insufficient cpu."
  - id: scheduling-kubelet-has-no-room
    proves: scheduling.insufficient-resources
    priority: -2
    contains: [have enough resource, 'status=OutOf', reached its volume attachment limit]
    match: 'Node didn.t have enough resource: (?P<resource>[\w./-]+)|^Pod status=OutOf|Node has reached its volume attachment limit'
    extract: '(?:enough resource: |status=OutOf)(?P<reason>cpu|memory|pods|ephemeral-storage)\b'
    samples:
      match:
        - 'OutOfcpu Node didn''t have enough resource: cpu, requested: 500, used: 1800, capacity: 2000'
        - 'Pod status=OutOfpods ready=0/1 restarts=0'
        - 'VolumeAttachmentLimitExceeded Node has reached its volume attachment limit, rejecting pod.'
      miss: ['Node condition OutOfDisk=False']
  - id: scheduling-no-fit
    proves: scheduling.unsatisfiable
    priority: -4
    contains: ['node(s)', MatchNodeSelector, PodToleratesNodeTaints, MatchInterPodAffinity, PodFitsHostPorts, PodFitsPorts, NoVolumeZoneConflict, VolumeNodeConflict, NodeUnschedulable, NodeNotReady, NodeUnder, NodeOutOfDisk, NodeNetworkUnavailable, CheckServiceAffinity, pod affinity terms conflict]
    match:
      - '{{unscheduled}}|\d+ node\(s\) (?:had|didn.t|were)'
      - '{{noFit}}'
    unless: 'trigger scale-up|{{quotedCondition}}'
    check: no-node-fits
    samples:
      match:
        - "FailedScheduling 0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector."
        - 'FailedScheduling 0/1 nodes are available: 1 node(s) had untolerated taint(s).'
        - 'FailedScheduling No nodes are available that match all of the predicates: MatchNodeSelector (3).'
        - 'FailedScheduling 0/3 nodes are available: pod affinity terms conflict.'
      miss: ['NodeNotReady Node worker-1 status is now: NodeNotReady']
  - id: scheduling-all-nodes-unreachable
    proves: kubelet.stopped-posting
    priority: -4
    contains: [node.kubernetes.io/unreachable]
    match: '{{unscheduled}}'
    unless: 'trigger scale-up'
    check: nodes-unreachable
    samples:
      match: ['FailedScheduling 0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) had untolerated taint {node.kubernetes.io/unreachable: }.']
      miss: ["FailedScheduling 0/3 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }, 2 node(s) didn't match Pod's node affinity/selector."]
  # An operator repeats its pod's message, so these two join the pod's incident if there is one.
  - id: scheduling-nodes-full-quoted
    proves: scheduling.insufficient-resources
    priority: -2
    from: state
    about: cluster
    contains: [nodes are available]
    match: ['{{quotedCondition}}', 'available: [^:]*(?:\{[^}]*\}[^:]*)*(?:{{nodeFull}})']
    samples:
      match: ['Revision condition Ready=False reason=Unschedulable: 0/3 nodes are available: 1 node(s) had taint {role: infra}, 2 Insufficient cpu.']
      miss: ['Pod condition PodScheduled=False reason=Unschedulable: 0/2 nodes are available: 2 Insufficient cpu.']
  - id: scheduling-no-fit-quoted
    proves: scheduling.unsatisfiable
    priority: -4
    from: state
    about: cluster
    contains: [nodes are available]
    match: ['{{quotedCondition}}', '{{noFit}}']
    samples:
      match: ["ClusterOperator condition Degraded=True reason=PodsNotScheduled: 0/2 nodes are available: 2 node(s) didn't have free ports for the requested pod ports."]
      miss: ['Pod condition PodScheduled=False reason=Unschedulable: 0/2 nodes are available: 2 node(s) were unschedulable.']
  - id: scheduling-no-nodes
    proves: scheduling.unsatisfiable
    priority: -4
    contains: [no nodes available to schedule pods]
    match: '{{unscheduled}}|^no nodes|Error scheduling'
    samples:
      match: ['FailedScheduling no nodes available to schedule pods']
      miss: ['FailedScheduling skip schedule deleting pod: shop/web-0']
  # Whatever a scheduler's plugin, or another scheduler, keeps saying.
  - id: scheduling-keeps-failing
    proves: scheduling.unsatisfiable
    priority: -10
    from: [event, state]
    contains: [FailedScheduling, 'PodScheduled=False reason=Unschedulable: ']
    match: '^(?:FailedScheduling|Pod condition PodScheduled=False reason=Unschedulable:) (?P<why>\S.*?)(?: preemption: .*)?$'
    unless: 'deleting pod|has been modified|Binding rejected|already assigned|AssumePod|not found|being deleted|does not exist any more|waiting for ephemeral volume|resourceclaim|{{unreachable}}|{{claimUnbound}}'
    set: {constraint: what the scheduler reports}
    samples:
      match: ['FailedScheduling running PreFilter plugin "Coscheduling": the pod group has too few members']
      miss: ['FailedScheduling skip schedule deleting pod: shop/web-0']
  # The autoscaler says this only of a pool whose new node would take the pod, or that it has not tried.
  - id: scheduling-no-pool-can-grow
    proves: scheduling.insufficient-resources
    priority: -3
    from: event
    needsHarm: where-visible
    threshold: 2
    contains: [trigger scale-up]
    match: 'max node group size reached|max limit reached|max cluster \S+ (?:\S+ )?limit reached'
    set: {why: The autoscaler is at its maximum and adds no node.}
    samples:
      match: ["NotTriggerScaleUp pod didn't trigger scale-up: 1 max node group size reached"]
      miss: ["NotTriggerScaleUp pod didn't trigger scale-up: 1 node(s) had untolerated taint {role: infra}"]
  # A kubelet that restarts refuses a few pods before it knows its node's labels, and they are replaced.
  - id: scheduling-kubelet-refuses-placement
    proves: scheduling.unsatisfiable
    priority: -4
    from: event
    needsHarm: where-visible
    contains: [Predicate NodeAffinity failed, Predicate MatchNodeSelector failed]
    set: {constraint: the pod's node selector or node affinity, why: The kubelet refuses a pod that was bound to its node.}
    samples:
      match: ['NodeAffinity Predicate NodeAffinity failed']
      miss: ['NodePorts Predicate NodePorts failed']
  - id: scheduling-kubelet-refuses-port
    proves: scheduling.unsatisfiable
    priority: -4
    from: event
    contains: [Predicate NodePorts failed, Predicate PodFitsHostPorts failed, due to host port conflict]
    set: {reason: host-port, constraint: a host port that is in use, why: The kubelet refuses a pod that was bound to its node.}
    samples:
      match: ['NodePorts Predicate NodePorts failed']
      miss: ['NodeAffinity Predicate NodeAffinity failed']
  - id: scheduling-pod-waits
    proves: pod-pending
    priority: -20
    from: [event, state]
    contains: ['Pod status=', FailedScheduling, NotTriggerScaleUp]
    match: '^Pod status=(?:Pending|ContainerCreating|PodInitializing|Init:\d)|^FailedScheduling|^NotTriggerScaleUp'
    samples:
      match: ['Pod status=ContainerCreating ready=0/1 restarts=0', 'Pod status=Init:0/2 ready=0/1 restarts=0']
      miss: ['Pod status=Running ready=1/1 restarts=0']
  # A failure at a later step shows that the pod got past the earlier ones.
  - id: scheduling-pod-reached-node
    passes: [scheduled]
    from: event
    contains: [FailedMount, AttachVolume, FailedMapVolume, SuccessfulMountVolume, NetworkNotReady, FailedSync]
    match: '^(?:Failed|Successful|NetworkNotReady)'
    samples:
      match: ['FailedMount Unable to attach or mount volumes: timed out waiting for the condition']
      miss: ['FailedScheduling 0/2 nodes are available: 2 Insufficient cpu.']
  - id: scheduling-pod-reached-runtime
    passes: [scheduled, mounted]
    from: event
    contains: [FailedCreatePodSandBox, SandboxChanged, AddedInterface, BackOff, Unhealthy, Failed to pull image]
    match: '^(?:FailedCreatePodSandBox|SandboxChanged|AddedInterface|BackOff|Unhealthy|Failed) '
    samples:
      match: ['SandboxChanged Pod sandbox changed, it will be killed and re-created.', 'BackOff Back-off restarting failed container']
      miss: ['BackoffLimitExceeded Job has reached the specified backoff limit']
