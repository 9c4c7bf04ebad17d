# The pod network cannot reach the API server, or does not trust it.
version: 1
fragments:
  networkApiAddress: 'https?://[^ /"]+/(?:api/v1|apis/|api\b|version)|:(?:443|6443|8443|16443|7445)\b|k8s api-server|Unable to reach API Server|communicating with apiserver|communicate with K8S Server|Could not get peers|error contacting APIServer|K8s API did not become available'
  networkApiFailure: '{{unreachable}}|: (?:unexpected )?EOF|https://\S+: (?:Service Unavailable|Forbidden|Bad Gateway|Gateway Time-?out)|proxyconnect|client connection lost|dial tcp \S+ (?:connect|getsockopt|i/o)|dial tcp \S*$|Failed to communicate with K8S Server'
  # Other things that a plugin or an agent dials.
  networkOtherPeers: 'dial unix|http://(?:dummy|unix|/)|\.sock\b|:(?:2379|12379|4001|6666|6784|50051|10090|9099|4240|5473)\b|failed calling webhook|(?:ec2|sts)\.[a-z0-9.-]*amazonaws\.com|management\.azure\.com|pull(?:ing)? (?:and unpack )?image|/apis/(?:controlplane|system)\.antrea|checkpoint-api'
  networkDistrusts: '{{untrusted}}|x509: certificate (?:has expired|signed by|is not auth|specifies an incompat)|failed to verify certificate'
causes:
  - id: cni.apiserver-unreachable
    title: The network provider cannot reach the API server
    scope: node
    meaning: >-
      The plugin or agent gets no answer from the API server at ${address|its service address}. The Service address
      works only through kube-proxy's rules and the node's own routes.
    hold: 2m
    clearedBy: [sandbox, network-store-reached]
    needsHarm: where-visible
    explainedBy:
      - {causes: [proxy.*, kubelet.apiserver-unreachable, node.conntrack-full], reach: node}
    triggers: [network-changed, node-joined, node-rebooted, cluster-upgraded, config-edited]
    confirm:
      - text: From the node, call the same address. Any HTTP answer, even 401, means that the path works.
        run: curl -ksS -m 5 https://${address}/version
        when: {nodeAccess: shell}
      - text: See where the Service leads, and try that address from the node too.
        run: kubectl get endpointslices -n default -l kubernetes.io/service-name=kubernetes
      - text: Check that kube-proxy runs on the node.
        run: kubectl -n kube-system get pods -l ${proxySelector|k8s-app=kube-proxy} -o wide
    fix:
      - text: If only the Service address fails, repair kube-proxy, or give the node a route that covers the Service range. On a host with several interfaces, it must leave by the cluster's.
      - text: If the real address fails too, open the firewall to it, or correct the API server's --advertise-address. Behind an HTTP proxy, add the Service range to NO_PROXY.
      - text: Without kube-proxy, set Cilium's k8sServiceHost and k8sServicePort to the API server's real address.
        when: {provider: cilium}
      - text: If Calico was uninstalled, move its config out of /etc/cni/net.d so that the runtime stops calling it.
        when: {provider: calico}
        destructive: true
  - id: cni.tls-untrusted
    title: The network provider does not trust the API server's certificate
    scope: node
    meaning: >-
      The plugin or agent reaches ${address|the API server} but rejects its certificate. It holds the CA of an earlier
      cluster, or the certificate has expired or does not cover that address.
    hold: 0s
    clearedBy: [sandbox, network-store-reached]
    needsHarm: where-visible
    explainedBy:
      - {causes: [node.clock-skew], reach: node}
    triggers: [node-joined, cluster-upgraded, network-changed]
    confirm:
      - text: From the node, read the issuer, dates and names of the certificate.
        run: openssl s_client -connect ${address} </dev/null | openssl x509 -noout -issuer -dates -ext subjectAltName
        when: {nodeAccess: shell}
      - text: Look for a plugin kubeconfig that is older than the cluster. Resetting a node leaves these behind.
        run: ls -lR /etc/cni/net.d
        when: {nodeAccess: shell}
      - {text: 'List the node''s CNI configs.', run: 'talosctl -n ${node} list -l /etc/cni/net.d', when: {nodeAccess: talosctl}}
    fix:
      - text: If the address is not among the names, issue the API server's certificate again with it included.
      - text: If the CA changed, restart the node's agent so that it writes the plugin's kubeconfig again.
        run: kubectl delete pods -A -l ${agentSelector} --field-selector spec.nodeName=${node}
        when: {provider: .}
      - text: If the files belong to an earlier cluster's provider, move them out of /etc/cni/net.d.
        destructive: true
rules:
  - id: cni-request-unanswered
    proves: cni.apiserver-unreachable
    priority: 16
    contains: [dial tcp, timeout, deadline exceeded, EOF, connection re, Service Unavailable, Forbidden, Gateway, connection lost, K8S Server, no route to host]
    match: ['{{networkAsks}}', '{{networkApiAddress}}', '{{networkApiFailure}}']
    unless: '{{networkOtherPeers}}'
    extract: 'https://(?P<address>[^ /"\\]+)'
    samples:
      match:
        - 'plugin type="calico" failed (add): error getting ClusterInformation: Get "https://10.96.0.1:443/apis/crd.projectcalico.org/v1/clusterinformations/default": dial tcp 10.96.0.1:443: connect: connection refused'
        - 'Failed to create SubnetManager: error retrieving pod spec for ''kube-flannel/kube-flannel-ds-x2x4k'': Get "https://10.96.0.1:443/api/v1/namespaces/kube-flannel/pods/kube-flannel-ds-x2x4k": dial tcp 10.96.0.1:443: i/o timeout'
        - 'Unable to reach API Server, Get "https://172.20.0.1:443/version?timeout=5s": context deadline exceeded'
        - 'error initializing agent: K8s API did not become available: context deadline exceeded'
      miss:
        - 'plugin type="kube-ovn" failed (add): Post "http://dummy/api/v1/add": dial unix /run/openvswitch/kube-ovn-daemon.sock: connect: connection refused'
        - 'Failed to list *v1.Node: Get "https://10.0.0.10:6443/api/v1/nodes": dial tcp 10.0.0.10:6443: i/o timeout'
  - id: cni-agent-unanswered
    proves: cni.apiserver-unreachable
    priority: 16
    from: log
    about: node
    speaker: cni-agent
    unlessSpeaker: [kubelet, runtime, cni-plugin]
    contains: [dial tcp, timeout, deadline exceeded, connection refused, Service Unavailable, Forbidden, no route to host]
    match: ['{{networkApiAddress}}', '{{networkApiFailure}}']
    unless: ['{{networkOtherPeers}}', '{{networkAsks}}']
    extract: 'https://(?P<address>[^ /"\\]+)'
    samples:
      match: [{text: 'Failed to list *v1.Pod: Get "https://10.96.0.1:443/api/v1/pods?limit=500": dial tcp 10.96.0.1:443: connect: no route to host', by: kube-router}]
      miss: [{text: 'RequestError: send request failed: Post "https://ec2.eu-west-1.amazonaws.com/": dial tcp 192.0.2.7:443: i/o timeout', by: aws-node}]
  - id: cni-controller-unanswered
    proves: cni.apiserver-unreachable
    priority: 17
    from: log
    speaker: cni-controller
    unlessSpeaker: [kubelet, runtime, cni-plugin]
    contains: [dial tcp, timeout, deadline exceeded, EOF, connection re, Service Unavailable, Gateway, connection lost, no route to host]
    match: ['{{networkApiAddress}}', '{{networkApiFailure}}']
    unless: '{{networkOtherPeers}}'
    extract: 'https://(?P<address>[^ /"\\]+)'
    set: {caller: controller}
    samples:
      match: [{text: 'level=error msg="Unable to contact k8s api-server" error="Get "https://10.96.0.1:443/api/v1/namespaces/kube-system": dial tcp 10.96.0.1:443: i/o timeout"', by: cilium-operator}]
      miss: [{text: 'level=error msg="Unable to contact k8s api-server" error="Get "https://10.96.0.1:443/api/v1/namespaces/kube-system": dial tcp 10.96.0.1:443: i/o timeout"', by: cilium}]
  - id: cni-request-distrusted
    proves: cni.tls-untrusted
    priority: 20
    contains: [x509, failed to verify certificate]
    match: ['{{networkAsks}}', '{{networkDistrusts}}']
    unless: ['{{networkOtherPeers}}', 'current time \S+ is before|{{networkStoreNamed}}']
    extract: 'https://(?P<address>[^ /"\\]+)'
    samples:
      match:
        - 'plugin type="calico" failed (add): error getting ClusterInformation: Get "https://10.96.0.1:443/apis/crd.projectcalico.org/v1/clusterinformations/default": tls: failed to verify certificate: x509: certificate signed by unknown authority'
        - '[kube-peers] Could not get peers: Get https://10.96.0.1:443/api/v1/nodes: x509: certificate is valid for 10.0.0.10, not 10.96.0.1'
      miss: ['Failed to pull image "registry.example/calico/node:v3": x509: certificate signed by unknown authority']
  - id: cni-agent-distrusts
    proves: cni.tls-untrusted
    priority: 20
    from: log
    about: node
    speaker: cni-agent
    unlessSpeaker: [kubelet, runtime, cni-plugin]
    contains: [x509, failed to verify certificate]
    match: ['{{networkApiAddress}}', '{{networkDistrusts}}']
    unless: ['{{networkOtherPeers}}', '{{networkAsks}}', 'current time \S+ is before|{{networkStoreNamed}}']
    extract: 'https://(?P<address>[^ /"\\]+)'
    samples:
      match: [{text: 'Failed to list *v1.Node: Get "https://10.96.0.1:443/api/v1/nodes": x509: certificate signed by unknown authority', by: antrea-agent}]
      miss: [{text: 'Failed to list *v1.Node: Get "https://10.96.0.1:443/api/v1/nodes": x509: certificate signed by unknown authority', by: metrics-server}]
