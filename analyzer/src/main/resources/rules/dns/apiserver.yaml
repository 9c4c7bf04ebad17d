version: 1
causes:
  - id: dns.apiserver-unreachable
    title: CoreDNS cannot reach the API server
    scope: cluster
    meaning: >-
      CoreDNS cannot list Services at ${apiserver|the kubernetes Service}. New pods never become ready, and running ones
      answer from stale data.
    hold: 2m
    quiet: 5m
    clearedBy: [pod-ready]
    # CoreDNS says this whenever it starts before the network or the API server restarts, and its log has no dates.
    needsHarm: where-visible
    explainedBy:
      - {causes: [cni.*, proxy.*, kubelet.apiserver-unreachable, node.conntrack-full, node.clock-skew], reach: node}
      - {causes: [control-plane.etcd-*], reach: cluster}
      # A missing right keeps CoreDNS waiting too.
      - {causes: [dns.forbidden], reach: cluster, unless: {error: '.'}}
    triggers: [network-changed, node-rebooted, cluster-upgraded]
    confirm:
      - text: Try the address from ${node|the CoreDNS pod's node}. Any HTTP answer means that only the pod network is at fault.
        run: curl -ksS --max-time 5 https://${apiserver}/version
        when: {nodeAccess: shell}
      - text: Check that the kubernetes Service points at the API servers.
        run: kubectl -n default get endpointslices -l kubernetes.io/service-name=kubernetes
      - text: Check kube-proxy and the network agent on the CoreDNS pods' nodes.
        run: kubectl -n kube-system get pods -o wide
    fix:
      - text: Allow traffic from the pod network to the API servers' port in host firewalls, security groups and network policies.
      - text: Check that the pod CIDR overlaps neither the node network nor the service CIDR, and that kube-proxy has the same one.
      - text: The API server's certificate is refused. Check its names and the CA in kube-root-ca.crt.
        when: {error: x509}
      - text: If the pods are older than the pod network, recreate them.
        run: kubectl -n ${dnsNamespace|kube-system} rollout restart ${dnsKind|deployment} ${coredns|coredns}
  - id: dns.forbidden
    title: The API server refuses CoreDNS
    scope: cluster
    meaning: >-
      CoreDNS may not read ${resource|the objects it serves}, so cluster names are missing or stale. A newer CoreDNS
      needs endpointslices, which an older ClusterRole does not grant.
    hold: 1m
    quiet: 5m
    needsHarm: where-visible
    triggers: [access-removed, cluster-upgraded, workload-rolled-out]
    confirm:
      - text: List what the service account may do.
        run: kubectl auth can-i --list --as ${user|system:serviceaccount:kube-system:coredns}
      - text: Read the role and its binding.
        run: kubectl get clusterrole,clusterrolebinding ${corednsRole|system:coredns} -o yaml
    fix:
      - text: Grant list and watch on services, endpoints, pods, namespaces and discovery.k8s.io endpointslices.
        run: kubectl edit clusterrole ${corednsRole|system:coredns}
      - text: The token itself is rejected. Check that the service account exists, then recreate the pods.
        run: kubectl -n ${dnsNamespace|kube-system} rollout restart ${dnsKind|deployment} ${coredns|coredns}
        when: {error: Unauthorized}
rules:
  - id: dns-apiserver-call-failed
    proves: dns.apiserver-unreachable
    priority: 10
    from: log
    speaker: coredns
    unlessSpeaker: kubelet
    contains: [Failed to list, Failed to watch, Kubernetes API connection failure, plugin/kubernetes, Failed to get server version, ListAndWatch]
    match: '(?P<error>{{unreachable}}|{{untrusted}}|x509: certificate has expired)|Kubernetes API connection failure|Get "?https://\S+ dial tcp'
    unless: 'plugin/errors|object-"|\*v1\.(?:Secret|Node|CSI)'
    extract: 'https://(?P<apiserver>[^/"\s]+)/'
    samples:
      match:
        - '[INFO] plugin/kubernetes: reflector.go:229: failed to list *v1.Namespace: Get "https://10.43.0.1:443/api/v1/namespaces": dial tcp 10.43.0.1:443: connect: no route to host'
        - 'E0102 10:00:00.000000 1 reflector.go:201] k8s.io/dns/pkg/dns/dns.go:150: Failed to list *v1.Service: Get https://10.0.0.1:443/api/v1/services: dial tcp 10.0.0.1:443: getsockopt: connection refused'
        - {text: 'Failed to watch *v1.Service: Get "https://10.96.0.1:443/api/v1/services": net/http: TLS handshake timeout', by: coredns}
      miss:
        - {text: 'Failed to list *v1.Service: Get "https://10.96.0.1:443/api/v1/services": dial tcp 10.96.0.1:443: i/o timeout', by: traefik}
        - '[INFO] plugin/kubernetes: waiting for Kubernetes API before starting server'
  - id: dns-never-synced
    proves: dns.apiserver-unreachable
    from: log
    # Each line is a failed readiness probe. A start has a few; this many are harm in themselves.
    threshold: 10
    needsHarm: never
    contains: ['Still waiting on: "kubernetes"', 'Plugins not ready: "kubernetes"']
    samples:
      match: ['[INFO] plugin/ready: Still waiting on: "kubernetes"', '[INFO] plugin/ready: Plugins not ready: "kubernetes"']
      miss: ['[INFO] plugin/ready: Still waiting on: "erratic"']
  # kube-dns says this twice a second.
  - id: dns-kube-dns-never-synced
    proves: dns.apiserver-unreachable
    from: log
    threshold: 10
    contains: [to be initialized from apiserver]
    samples:
      match: ['I0102 10:00:00.000000 1 dns.go:173] Waiting for services and endpoints to be initialized from apiserver...']
      miss: ['I0102 10:00:00.000000 1 dns.go:170] Initialized services and endpoints from apiserver']
  - id: dns-kube-dns-gave-up
    proves: dns.apiserver-unreachable
    from: log
    contains: [Timeout waiting for initialization]
    match: 'dns\.go'
    samples:
      match: ['F0102 10:01:00.000000 1 dns.go:167] Timeout waiting for initialization']
      miss: ['plugin host: Timeout waiting for initialization']
  - id: dns-kube-dns-synced
    passes: [pod-ready]
    from: log
    contains: [Initialized services and endpoints from apiserver]
    samples:
      match: ['I0102 10:00:00.000000 1 dns.go:170] Initialized services and endpoints from apiserver']
      miss: ['Waiting for services and endpoints to be initialized from apiserver...']
  - id: dns-account-forbidden
    proves: dns.forbidden
    priority: 10
    from: log
    contains: ['system:serviceaccount:']
    match: 'User \W(?P<user>system:serviceaccount:[a-z0-9-]+:(?:[a-z0-9-]*coredns|kube-dns|dns))\W cannot (?:list|watch|get)'
    extract: 'cannot \w+ (?:resource ")?(?P<resource>[a-z]+)'
    samples:
      match:
        - 'namespaces is forbidden: User "system:serviceaccount:kube-system:coredns" cannot watch resource "namespaces" in API group ""'
        - 'Failed to list *v1.Service: User "system:serviceaccount:kube-system:kube-dns" cannot list services at the cluster scope.'
      miss: ['nodes is forbidden: User "system:serviceaccount:kube-system:coredns-autoscaler" cannot list resource "nodes"']
  - id: dns-watch-refused
    proves: dns.forbidden
    priority: 10
    from: log
    speaker: coredns
    unlessSpeaker: kubelet
    contains: [forbidden, Unauthorized, 'unknown (get', cannot list, provide credentials, does not allow access]
    match:
      - 'Failed to (?:list|watch)|watch of \*\S+ ended|Kubernetes API connection failure|plugin/kubernetes: '
      - '(?P<error>{{forbidden}}|\bUnauthorized\b|the server has asked for the client to provide credentials|is forbidden|unknown \(get |" cannot list |does not allow access)'
    unless: 'system:node:|object-"|autoscaler'
    extract: '(?:\(get |cannot \w+ resource ")(?P<resource>[a-z]+)'
    samples:
      match:
        - {text: 'Failed to watch *v1.Service: unknown (get services)', by: coredns}
        - '[ERROR] plugin/kubernetes: reflector.go:231: Failed to watch *v1.Namespace: failed to list *v1.Namespace: Unauthorized'
      miss: [{text: 'Failed to watch *v1.Service: unknown (get services)', by: traefik}]
