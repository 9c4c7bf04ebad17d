version: 1
fragments:
  kubeletPaths: ':1025[05]/(?:containerLogs|exec|attach|portForward|logs|stats|metrics|pods|configz)\b'
causes:
  - id: kubelet.port-unreachable
    title: The kubelet's port cannot be reached
    scope: node
    severity: warning
    meaning: >-
      ${caller|The API server} cannot call the kubelet at ${address|port 10250} (${error|no answer}). Pods keep running, but logs,
      exec, port-forward or metrics fail for this node.
    # metrics-server also fails on every node that joins or leaves.
    hold: 5m
    quiet: 5m
    matchedByWildcards: false
    compare: [address-owner]
    faultObject: {kind: Node, name: '${addressOwner}'}
    explainedBy:
      - {causes: [node.*, kubelet.*, runtime.down], reach: node}
      - {causes: [cni.*, proxy.*], reach: node, when: {caller: metrics-server}}
    explains:
      - {causes: [control-plane.aggregated-api-down], reach: cluster, when: {api: '^metrics\.k8s\.io$'}, whenCause: {caller: metrics-server}}
      - {causes: [workload.probe-failing, pod-not-ready], reach: cluster, when: {workload: '^(?:rke2-)?metrics-server$'}, whenCause: {caller: metrics-server}}
    triggers: [node-joined, node-rebooted, network-changed]
    confirm:
      - text: Call the kubelet through the API server.
        run: kubectl get --raw /api/v1/nodes/${node}/proxy/healthz
        when: {node: .}
      - text: Check that each node's INTERNAL-IP is an address that the control plane and the pods can reach.
        run: kubectl get nodes -o wide
      - text: Look for serving certificates that nobody has approved.
        run: kubectl get csr --field-selector spec.signerName=kubernetes.io/kubelet-serving
        when: {error: 'x509|tls:'}
    fix:
      - text: Allow TCP port 10250 from the control plane and from metrics-server's pods to the node, in firewalls and security groups. If the node advertises the wrong address, set the kubelet's --node-ip.
        when: {error: '^$|{{refused}}|{{timedOut}}|{{unroutable}}|EOF'}
      - text: Check that the kubelet runs, and listens on that address.
      - text: The caller uses a node name that does not resolve. Give it --kubelet-preferred-address-types=InternalIP.
        when: {error: '{{unresolved}}'}
      - text: 'Set serverTLSBootstrap: true for the kubelets, and approve their serving certificates. In a test cluster, metrics-server''s --kubelet-insecure-tls skips the check.'
        when: {error: 'x509|tls:'}
      - text: The control plane reaches nodes through a tunnel, and its agent is not connected. Bring the agent back, and let it reach the control plane.
        when: {error: 'agent|tunnel|session|502'}
rules:
  - id: kubelet-port-call-fails
    proves: kubelet.port-unreachable
    from: log
    about: cluster
    unlessSpeaker: kubelet
    contains: [Error from server, 'error: ', error dialing backend, error trying to reach service]
    match:
      - '^(?:Error from server|error: )'
      - '{{kubeletPaths}}|(?:error dialing backend|error trying to reach service):.*(?::10250\b|No agent available|tls: |x509: |lookup )'
      - '(?P<error>{{unreachable}}|x509: [a-z ]+[a-z]|tls: internal error|No agent available|No SSH tunnels|failed to find Session|code 502|EOF)'
    unless: 'failed calling webhook|/apis/|error trying to reach service:.*(?:tls: |x509: |lookup |No agent)'
    extract: '(?:https://|dial tcp |while dialing )(?P<address>[^ /"]+:1025[05])'
    samples:
      match:
        - 'Error from server: Get "https://10.0.0.21:10250/containerLogs/shop/web-0/web": dial tcp 10.0.0.21:10250: i/o timeout'
        - 'Error from server: error dialing backend: remote error: tls: internal error'
        - 'Error from server: Get "https://10.0.0.21:10250/containerLogs/shop/web-0/web": No agent available'
        - 'error: unable to upgrade connection: error dialing backend: dial tcp 10.0.0.21:10250: connect: no route to host'
      miss:
        - 'Error from server (BadRequest): container "web" in pod "web-0" is waiting to start: ContainerCreating'
        - 'Error from server: failed calling webhook "pods.policy.example": error dialing backend: dial tcp 10.244.1.4:10250: i/o timeout'
  # A dump of the cluster holds this where a container's log should be.
  - id: kubelet-log-not-fetched
    proves: kubelet.port-unreachable
    from: log
    about: node
    contains: ['Request log error: ']
    match: ['{{kubeletPaths}}', '(?P<error>{{unreachable}}|x509: [a-z ]+[a-z]|tls: internal error|No agent available)']
    extract: 'https://(?P<address>[^ /"]+:1025[05])'
    samples:
      match: ['Request log error: Get "https://10.0.0.21:10250/containerLogs/shop/web-0/web": dial tcp 10.0.0.21:10250: connect: no route to host']
      miss: ['Request log error: the server rejected our request for an unknown reason (get pods web-0)']
  - id: kubelet-scrape-fails
    proves: kubelet.port-unreachable
    from: log
    about: cluster
    needsHarm: where-visible
    contains: [Failed to scrape node, unable to fully scrape metrics]
    match: '(?P<error>{{unreachable}}|x509: [a-z ]+[a-z]|tls: internal error)'
    extract:
      - '(?: node="|from (?:Kubelet|node) )(?P<node>[a-z0-9][a-z0-9.-]*)'
      - 'https?://(?P<address>[^ /"]+:\d+)'
    set: {caller: metrics-server}
    samples:
      match:
        - '"Failed to scrape node" err="Get "https://10.0.0.21:10250/metrics/resource": tls: failed to verify certificate: x509: cannot validate certificate for 10.0.0.21" node="worker-1"'
        - 'unable to fully scrape metrics from node worker-1: Get "https://worker-1:10250/stats/summary": dial tcp: lookup worker-1: no such host'
      miss: ['"Failed to scrape node" err="request failed, status: "404 Not Found"" node="worker-1"']
  # Scrapes that fail for this long are the harm, though metrics-server stays ready on its other nodes.
  - id: kubelet-scrape-keeps-failing
    proves: kubelet.port-unreachable
    from: log
    about: cluster
    threshold: 5
    lasting: 5m
    contains: [Failed to scrape node, unable to fully scrape metrics]
    match: '(?P<error>{{unreachable}}|x509: [a-z ]+[a-z]|tls: internal error)'
    extract: ['(?: node="|from (?:Kubelet|node) )(?P<node>[a-z0-9][a-z0-9.-]*)', 'https?://(?P<address>[^ /"]+:\d+)']
    set: {caller: metrics-server}
    samples:
      match: ['"Failed to scrape node, timeout to access kubelet" err="Get "https://10.0.0.21:10250/metrics/resource": context deadline exceeded" node="worker-1"']
      miss: ['"Failed to scrape node" err="request failed, status: "403 Forbidden"" node="worker-1"']
