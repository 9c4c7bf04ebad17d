version: 1
fragments:
  dnsWorkloads: 'coredns|kube-dns|kubedns|dns-default|node-?local-?dns|skydns'
speakers:
  - id: coredns
    names: '{{dnsWorkloads}}'
    says: '\[(?:INFO|WARNING|ERROR|FATAL)\] plugin/[a-z_0-9]+:|\bplugin/(?:kubernetes|forward|errors): |coredns/coredns/plugin|^(?:\S+ )*CoreDNS-\d+\.\d|k8s\.io/dns/|pkg/dns/dns\.go|endpoints to be initialized from apiserver'
symptoms:
  - id: dns-lookup-failed
    title: Name lookups fail in pods
    scope: workload
    explainedBy:
      - {causes: [dns.*], reach: cluster}
      - {causes: [cni.*, proxy.*, node.conntrack-full], reach: node}
rules:
  - id: dns-cluster-name-unresolved
    proves: dns-lookup-failed
    priority: -20
    from: log
    contains: ['.svc', kubernetes.default, no servers could be reached]
    match: 'lookup \S+\.svc\S* .*(?:{{unresolved}}|{{timedOut}}|{{refused}})|(?:can.t resolve|could not resolve host:?|UnknownHostException:|EAI_AGAIN|bad address) \W?\S*(?:\.svc|kubernetes\.default)|no servers could be reached'
    samples:
      match:
        - 'dial tcp: lookup db.shop.svc.cluster.local on 10.96.0.10:53: server misbehaving'
        - "nslookup: can't resolve 'kubernetes.default'"
        - ';; connection timed out; no servers could be reached'
      miss: ['connected to db.shop.svc.cluster.local']
  - id: dns-routine-warning
    ignores: true
    from: log
    contains: [No files matching import glob pattern]
    samples:
      match: ['[WARNING] No files matching import glob pattern: /etc/coredns/extra/*.override']
      miss: ['[ERROR] Restart failed: plugin/cache: unknown property']
