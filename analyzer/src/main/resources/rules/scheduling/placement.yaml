version: 1
fragments:
  unscheduled: 'FailedScheduling|\d+/\d+ nodes (?:are )?(?:available|unavailable)|No nodes are available that match|failed to fit in any node|fit failure (?:summary )?on node|reason=Unschedulable|Unable to schedule pod|Failed for reason \w+ and possibly others'
  nodeFull: 'Insufficient (?P<resource>[a-z][\w./-]*\w)|Too many pods|PodExceeds(?:Free|Max)|PodFitsResources|didn.t have enough resource|exceed max volume count|MaxVolumeCount|cannot allocate all claims'
  # Taints that a sick node gets, and the wordings that do not name the taint.
  sickNodes: 'not-?ready|not ready|unreachable|pressure|network-?unavailable|unavailable network|OutOfDisk|out of disk|NodeUnder|agent-not-ready|uninitialized|untolerated taint\(s\)|taints that the pod|PodToleratesNodeTaints|no nodes (?:available to|are registered)|unknown conditions'
causes:
  - id: scheduling.insufficient-resources
    title: No node has room for the pod
    scope: workload
    meaning: The nodes that could run the pod have too little ${resource|capacity} left for what it requests.
    hold: 10m
    quiet: 30m
    clearedBy: [scheduled]
    explainedBy:
      - {causes: [node.gpu-fault], reach: candidates, when: {resource: gpu}}
      - {causes: [cni.ip-exhausted], reach: candidates, when: {resource: 'pod-eni|PrivateIPv4'}}
      - causes: [kubelet.stopped-posting, runtime.down, runtime.pleg-unhealthy]
        reach: candidates
        when: {text: 'not-ready|unreachable|not ready'}
    triggers: [workload-rolled-out]
    confirm:
      - text: Read the pod's requests and the scheduler's count for each reason.
        run: kubectl -n ${namespace} describe pod ${pod}
      - text: See what is already requested on each node. Requests count, not usage.
        run: kubectl describe nodes | grep -E -A8 '^(Name|Allocated resources):'
    fix:
      - text: Add nodes of the kind that the pod may use, or raise the autoscaler's maximum for their pool.
      - text: Lower the requests of ${workload|the workload}, or of pods that ask for more than they use.
      - text: Check that the device plugin runs on the nodes and advertises ${resource}.
        when: {resource: '/'}
  - id: scheduling.unsatisfiable
    title: No node fits the pod's constraints
    scope: workload
    meaning: Taints, selectors, affinity, host ports or a volume's zone rule out every node.
    hold: 10m
    quiet: 30m
    clearedBy: [scheduled]
    explainedBy:
      - {causes: [scheduling.insufficient-resources], reach: workload}
      - {causes: [volume.claim-unbound], reach: workload, unless: {constraint: volume}}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*, proxy.*], reach: candidates, when: {text: '{{sickNodes}}'}}
    triggers: [workload-rolled-out]
    confirm:
      - text: Read the scheduler's count for each reason, and the pod's selectors and tolerations.
        run: kubectl -n ${namespace} describe pod ${pod}
      - text: List the nodes' taints and zones.
        run: kubectl get nodes -o custom-columns='NAME:.metadata.name,CORDONED:.spec.unschedulable,ZONE:.metadata.labels.topology\.kubernetes\.io/zone,TAINTS:.spec.taints[*].key'
    fix:
      - text: The pod's volume is tied to one zone or node. Bring up a node there, and use WaitForFirstConsumer for new claims.
        when: {constraint: volume}
      - text: Add nodes, lower the replicas, or make the anti-affinity or spread a preference.
        when: {constraint: 'anti-affinity|spread'}
      - text: Uncordon the nodes once their maintenance is over.
        when: {constraint: unschedulable}
      - text: Correct the pod's selector, affinity or tolerations, or give a node the labels that it asks for.
symptoms:
  - id: pod-pending
    title: Pods are waiting to start
    scope: workload
    clearedBy: [started]
    explainedBy:
      - {causes: [scheduling.*, volume.*, image.*, workload.config-missing, workload.service-account-missing, unknown.sandbox-failure], reach: workload}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*, proxy.*], reach: node}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*], reach: candidates}
      - {causes: [control-plane.scheduler-down, control-plane.etcd-*], reach: cluster}
rules:
  - id: scheduling-nodes-full
    proves: scheduling.insufficient-resources
    priority: -2
    contains: ['Insufficient ', Too many pods, PodExceeds, PodFitsResources, have enough resource, max volume count, MaxVolumeCount, cannot allocate all claims]
    match: ['{{unscheduled}}|\d+ Insufficient (?:cpu|memory|pods)|Insufficient (?:cpu|memory|pods) \(\d+\)', '{{nodeFull}}']
    # What follows "preemption:" is about making room, not about why there is none.
    unless: 'available: (?:\d+ node\(s\)(?:\{[^}]*\}|[^,.{])*[,.] ?)+ ?preemption:|trigger scale-up'
    samples:
      match:
        - 'FailedScheduling 0/4 nodes are available: 1 node(s) had untolerated taint {role: infra}, 3 Insufficient memory.'
        - 'Pod condition PodScheduled=False reason=Unschedulable: 0/2 nodes are available: 2 Too many pods.'
        - 'fit failure on node (worker-1): Insufficient cpu'
        - 'failedScheduling Failed for reason PodExceedsFreeCPU and possibly others'
        - 'FailedScheduling 0/3 nodes are available: 3 cannot allocate all claims.'
      miss:
        - 'NodeHasInsufficientMemory Node worker-1 status is now: NodeHasInsufficientMemory'
        - "FailedScheduling 0/2 nodes are available: 2 node(s) didn't match pod anti-affinity rules. preemption: 0/2 nodes are available: 2 Insufficient cpu."
  - id: scheduling-kubelet-has-no-room
    proves: scheduling.insufficient-resources
    priority: -2
    contains: [have enough resource, 'status=OutOf', reached its volume attachment limit]
    match: 'Node didn.t have enough resource: (?P<resource>[\w./-]+)|^Pod status=OutOf|Node has reached its volume attachment limit'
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
      - 'node\(s\) (?:had|didn.t (?:match|satisfy|have free ports)|were|unavailable)|pod affinity terms conflict|MatchNodeSelector|PodToleratesNodeTaints|MatchInterPodAffinity|PodFits(?:Host)?Ports|NoVolumeZoneConflict|VolumeNodeConflict|Node(?:Unschedulable|NotReady|Under|OutOfDisk|NetworkUnavailable)|CheckServiceAffinity'
    unless: 'trigger scale-up'
    extract: '(?P<constraint>volume|anti-affinity|spread|were unschedulable)'
    samples:
      match:
        - "FailedScheduling 0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector."
        - 'FailedScheduling 0/1 nodes are available: 1 node(s) had untolerated taint(s).'
        - 'FailedScheduling No nodes are available that match all of the predicates: MatchNodeSelector (3).'
        - 'FailedScheduling 0/3 nodes are available: pod affinity terms conflict.'
      miss: ['NodeNotReady Node worker-1 status is now: NodeNotReady']
  - id: scheduling-no-nodes
    proves: scheduling.unsatisfiable
    priority: -4
    from: [event, state]
    contains: [no nodes available to schedule pods]
    samples:
      match: ['FailedScheduling no nodes available to schedule pods']
      miss: ['FailedScheduling skip schedule deleting pod: shop/web-0']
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
