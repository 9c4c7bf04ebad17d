version: 1
fragments:
  kubeletApiCall: 'Failed to (?:list|watch)\b|register (?:node|\S+ with the apiserver)|updat(?:e|ing) node status|error getting node|\blease\b|CSINode|(?:write|rejected) event|(?:get|update) status for pod|certificate signing request|signed certificate|Failed to connect to apiserver|mirror pod|failed to fetch token|webhook authori[sz]er|/api/v1/|/apis/[\w.]+k8s\.io/|reflector\.go|kubelet_node_status\.go'
  # The kubelet relays the errors of plugins, registries and probes, and shares a process with the control plane in k3s.
  notTheKubeletsCall: '{{pluginCall}}|NetworkPlugin|network for (?:sandbox|pod)|PodSandbox|pod sandbox|\bcni\.go|CNI network|ClusterInformation|ImagePull|PullImage|pull(?:ing)? image|probe failed|prober\.go|rpc error|failed calling (?:admission )?webhook|conversion webhook|etcdserver:|metrics\.k8s\.io|available_controller|leaderelection\.go|:2379|:10250|cacher|PartialObjectMetadata'
causes:
  - id: kubelet.apiserver-unreachable
    title: The kubelet cannot reach the API server
    scope: node
    meaning: The kubelet's calls to ${server|the API server} fail. Its pods keep running but get no changes, and the node turns NotReady.
    # A control-plane kubelet starts before its own API server, and every kubelet sees that server restart.
    hold: 2m
    quiet: 5m
    clearedBy: [registered, node-ready]
    # Every start and every restart of an API server leaves these lines.
    needsHarm: where-visible
    explainedBy:
      - causes:
          - 'node.*'
          - runtime.down
          - runtime.cri-unsupported
          - runtime.cgroup-driver-mismatch
          - runtime.sandbox-image-unavailable
          - runtime.storage-corrupt
          - runtime.name-reserved
          - runtime.pleg-unhealthy
          - kubelet.cert-expired
          - kubelet.unauthorized
          - kubelet.swap-enabled
          - kubelet.unknown-flag
          - kubelet.cgroup-setup-failed
          - kubelet.host-unsupported
        reach: node
      - {causes: ['control-plane.etcd-*'], reach: cluster}
    triggers: [node-rebooted, cluster-upgraded, network-changed, node-joined]
    confirm:
      - {text: 'From ${node|the node}, call the server. Any HTTP answer shows that the path works.', run: 'curl -ksS -m 5 https://${server}/livez', when: {nodeAccess: shell}}
      - {text: 'On a control-plane node, see whether the API server and etcd run.', run: 'crictl ps -a --name ''kube-apiserver|etcd''', when: {controlPlane: kubeadm}}
      - {text: RKE2 keeps the kubelet's log in a file., run: tail -n 100 /var/lib/rancher/rke2/agent/logs/kubelet.log, when: {platform: rke2}}
      - {text: 'Read the kubelet''s log.', run: 'talosctl -n ${node} logs kubelet --tail 100', when: {nodeAccess: talosctl}}
    fix:
      - {text: 'If the API server is down, read its container''s log and mend that first.', run: 'crictl logs --tail 50 $(crictl ps -a -q --latest --name kube-apiserver)', when: {controlPlane: kubeadm}}
      - {text: 'If it is up, check the server address in the kubelet''s kubeconfig, then the load balancer, firewall, proxy settings and DNS on the way.'}
      - {text: The kubelet is reusing a dead connection. Restart it., run: 'systemctl restart ${kubeletUnit|kubelet}', when: {nodeAccess: shell, text: closed network connection}}
      - {text: 'The server''s certificate does not fit. Give the kubelet the cluster''s current CA, or add this address to the certificate.', when: {text: 'x509:'}}
      - {text: Allow port 443 from the node's security group to the cluster's. Check that the endpoint is open to the node's subnet., when: {platform: eks}}
  - id: kubelet.stopped-posting
    title: The node has gone silent
    scope: node
    meaning: The control plane has had no heartbeat from ${node|the node}, and nothing says why. Its pods are evicted after five minutes.
    # A node that is being removed or rebooted is silent for a minute or two.
    hold: 3m
    clearedBy: [node-ready, scheduled]
    explainedBy:
      - {causes: ['node.*', 'runtime.*', 'kubelet.*'], reach: node}
      - {causes: ['control-plane.etcd-*'], reach: cluster}
    triggers: [node-rebooted, cluster-upgraded, network-changed]
    confirm:
      - {text: 'The node''s collector is still heard, so the machine is up, and its kubelet has stopped or hangs.', run: 'systemctl status ${kubeletUnit|kubelet} --no-pager', when: {nodeHeard: 'yes', nodeAccess: shell}}
      - {text: 'The machine may be off, frozen or cut off. Check it in its console.', when: {nodeHeard: '^(?:no)?$'}}
      - {text: See when it last renewed its lease., run: 'kubectl -n kube-node-lease get lease ${node} -o yaml'}
      - {text: 'On the node, read the kubelet''s last lines.', run: 'journalctl -u ${kubeletUnit|kubelet} -n 100 --no-pager', when: {nodeAccess: shell}}
      - {text: Ask the machine's own API., run: 'talosctl -n ${node} service kubelet', when: {nodeAccess: talosctl}}
      - {text: RKE2 keeps the kubelet's log in a file., run: tail -n 100 /var/lib/rancher/rke2/agent/logs/kubelet.log, when: {platform: rke2}}
    fix:
      - {text: Restart the kubelet., run: 'systemctl restart ${kubeletUnit|kubelet}', when: {nodeAccess: shell}}
      - {text: 'If the machine does not answer, reboot or replace it.', when: {nodeHeard: '^(?:no)?$'}}
      - text: Only when the machine is surely off, release its pods and volumes to other nodes.
        run: kubectl taint node ${node} node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
        destructive: true
        when: {nodeHeard: '^(?:no)?$'}
      - {text: 'Restart the kubelet.', run: 'talosctl -n ${node} service kubelet restart', when: {nodeAccess: talosctl}}
rules:
  - id: kubelet-call-fails
    proves: kubelet.apiserver-unreachable
    from: log
    about: node
    speaker: kubelet
    unlessSpeaker: [kube-proxy, coredns]
    contains: [dial tcp, read tcp, write tcp, deadline exceeded, Client.Timeout, request canceled, handshake timeout, connection lost, connection refused, no route to host, i/o timeout, 'x509:', ': EOF', unexpected EOF]
    match:
      - '{{unreachable}}|{{untrusted}}|dial tcp|use of closed network connection|http2: client connection lost|: (?:unexpected )?EOF'
      - '{{kubeletApiCall}}'
    unless: ['{{notTheKubeletsCall}}', 'ended with|too many open files|169\.254\.169\.254|Unable to authenticate']
    extract: 'https?://(?P<server>[\w.:\[\]-]+)/'
    samples:
      match:
        - '"Failed to ensure lease exists, will retry" err="Get "https://10.0.0.1:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/worker-1?timeout=10s": context deadline exceeded"'
        - {text: 'failed to list *v1.Service: Get "https://api.example:6443/api/v1/services": dial tcp: lookup api.example: no such host', by: kubelet}
      miss:
        - {text: 'failed to list *v1.Service: Get "https://10.96.0.1:443/api/v1/services": dial tcp 10.96.0.1:443: i/o timeout', by: shop}
        - {text: '"Probe failed" output="Get "http://10.1.0.4/api/v1/ping": dial tcp 10.1.0.4:80: connect: connection refused"', by: kubelet}
  - id: kubelet-call-cut-short
    proves: kubelet.apiserver-unreachable
    from: log
    about: node
    speaker: kubelet
    priority: -5
    # A pager cuts these lines before the reason. Go prints the method and URL only when no answer came.
    contains: [Unable to register node, Error updating node status, lease exists, Failed to list, CSINode publishing]
    match: '(?:register node|updating node status|lease exists|Failed to list \*v1|CSINode publishing).*\b(?:Get|Post|Put|Patch) "?https?://[^\s"]*$'
    unless: '{{notTheKubeletsCall}}'
    samples:
      match: ['"Unable to register node with API server" err="Post "https://10.0.0.1:6443/api/v>']
      miss: ['"Unable to register node with API server" err="Unauthorized"']
  - id: kubelet-bootstrap-unanswered
    proves: kubelet.apiserver-unreachable
    from: log
    about: node
    speaker: kubelet
    contains: [timed out waiting to connect to apiserver, No valid client certificate is found but the server is not responsive]
    samples:
      match: ['failed to run Kubelet: timed out waiting to connect to apiserver']
      miss: [{text: 'timed out waiting to connect to apiserver', by: shop}]
  - id: kubelet-agent-cannot-reach-server
    proves: kubelet.apiserver-unreachable
    from: log
    about: node
    threshold: 2
    contains: [failed to get CA certs, Waiting to retrieve agent configuration, Failed to validate connection to cluster]
    match: '/(?:cacerts|v1-(?:k3s|rke2)/).*(?:{{unreachable}}|EOF)'
    samples:
      match:
        - 'level=error msg="failed to get CA certs: Get "https://127.0.0.1:6444/cacerts": read tcp 127.0.0.1:4102->127.0.0.1:6444: read: connection reset by peer"'
        - 'level=info msg="Waiting to retrieve agent configuration; server is not ready: Get "https://127.0.0.1:6444/v1-rke2/config": dial tcp 127.0.0.1:6444: i/o timeout"'
      miss:
        - 'level=error msg="failed to get CA certs: token is not valid"'
        - 'level=info msg="Waiting to retrieve agent configuration; server is not ready: "overlayfs" snapshotter cannot be enabled"'
  - id: kubelet-status-unknown
    proves: kubelet.stopped-posting
    about: node
    contains: [stopped posting node, never posted node status, NodeStatusUnknown, NodeStatusNeverUpdated, 'Node condition Ready=Unknown']
    # The node controller repeats the last known condition when a node comes back.
    unless: 'transitioned|Last \w+ is'
    samples:
      match: ['Node condition Ready=Unknown reason=NodeStatusUnknown: Kubelet stopped posting node status.']
      miss: ['Node condition Ready=True reason=KubeletReady: kubelet is posting ready status']
  - id: kubelet-unreachable-taint
    proves: kubelet.stopped-posting
    about: node
    contains: [node.kubernetes.io/unreachable]
    match: '^Taints:'
    samples:
      match: ['Taints: node.kubernetes.io/unreachable:NoSchedule']
      miss: ['Tolerations: node.kubernetes.io/unreachable:NoExecute op=Exists for 300s']
  - id: kubelet-heartbeat-overdue
    proves: kubelet.stopped-posting
    from: [log, state]
    about: cluster
    needsHarm: where-visible
    contains: [t been updated, is unresponsive]
    match: 'node (?:"?(?P<node>[a-z0-9][a-z0-9.-]*)"? )?(?:hasn''t been updated for|(?:which was running pod \S+ )?is unresponsive)|"Node (?:hasn''t been updated|is unresponsive[^"]*)" node='
    extract: ' node="(?P<node>[a-z0-9][a-z0-9.-]*)"'
    samples:
      match:
        - 'node worker-1 hasn''t been updated for 40.01s. Last Ready is: &NodeCondition{Type:Ready,Status:True}'
        - '"Node hasn''t been updated" node="worker-1" duration="50.01s" nodeConditionType="Ready"'
      miss: ['the index has not been updated for 3 days']
