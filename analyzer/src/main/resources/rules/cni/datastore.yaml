# Providers that keep their state in etcd or another key-value store.
version: 1
fragments:
  # The word, and not a part of a pod's or a namespace's name.
  kvstoreWord: '(?:^|\s|subsys=|module=|msg=")kvstore(?:[^\w/-]|$)'
  networkStoreCall: '{{calicoAsks}}|(?:fetch|retrieve) network config|Failed to (?:create SubnetManager|acquire (?:subnet|lease))|{{kvstoreWord}}'
  networkStoreWrong: 'could not initialize etcdv3 client|no etcd endpoints|both ETCD_ENDPOINTS|multiple discovery or bootstrap options|failed to discover etcd endpoints|Cannot mix inline certificate|(?:unknown|invalid) datastore type|response is invalid json|not valid etcd cluster endpoint|unsupported protocol scheme|no endpoints available|malformed HTTP response|first record does not look like a TLS|HTTP response to HTTPS client|tls: (?:bad certificate|certificate required|failed to find any PEM)|etcdserver: (?:user name is empty|authentication failed|permission denied)|invalid etcd configuration|no configuration has been provided|<ETCD_(?:IP|PORT)>|(?:open|stat) \S*(?:etcd|calico-secrets)\S*: (?:no such file|permission denied|is a directory)'
  # Not a bare "etcd", which may be the name of the pod that failed.
  networkStoreNamed: 'etcd(?:v3|server:| (?:cluster|client|endpoint|server|session))|{{kvstoreWord}}|:(?:2379|12379|4001|6666|32379|8500)\b'
  networkStoreAddress: 'etcd|consul|{{networkStoreNamed}}'
  networkStoreSilent: '{{unreachable}}|etcd cluster is unavailable|exceeded header timeout|peers are not reachable|timed out when dialing|no available endpoints'
causes:
  - id: cni.datastore-misconfigured
    title: The network provider's datastore settings are wrong
    scope: node
    meaning: >-
      The agent cannot use its datastore as configured: the type, endpoints, certificates, API version or key do not
      match the store. It exits or waits, and the node gets no pod network.
    hold: 0s
    clearedBy: [sandbox, network-store-reached]
    needsHarm: where-visible
    triggers: [node-joined, config-edited, network-changed, cluster-upgraded]
    confirm:
      - text: On the node, compare the plugin's datastore settings with those of a working node.
        run: grep -rE 'datastore_type|etcd_(endpoints|.*_file)' /etc/cni/net.d
        when: {nodeAccess: shell}
      - text: Read the datastore type and endpoints that Calico is given.
        run: kubectl -n kube-system get configmap calico-config -o yaml
        when: {provider: calico}
      - text: Check that the certificate file is on the node or in the Secret that is mounted at ${file}.
        when: {file: .}
      - text: Look for Flannel's key through both of etcd's APIs. Old releases read only v2, and current ones only v3.
        run: ETCDCTL_API=3 etcdctl get /coreos.com/network/config; ETCDCTL_API=2 etcdctl get /coreos.com/network/config
        when: {nodeAccess: shell, provider: flannel}
      - {text: 'List the node''s CNI configs.', run: 'talosctl -n ${node} list -l /etc/cni/net.d', when: {nodeAccess: talosctl}}
    fix:
      - text: Give the agent the datastore type, endpoints and certificates that the rest of the cluster uses. Do not switch a running cluster to another datastore without migrating its data.
      - text: With Kubespray, set calico_datastore to the cluster's real value (etcd or kdd) and run the playbook for this node again.
        when: {provider: calico}
      - text: Write the network config under the prefix, and through the etcd API, that this Flannel release reads.
        when: {provider: flannel}
      - text: Restart the node's agent.
        run: kubectl delete pods -A -l ${agentSelector} --field-selector spec.nodeName=${node}
        when: {provider: .}
  - id: cni.datastore-unreachable
    title: The network provider cannot reach its datastore
    scope: cluster
    meaning: The provider's etcd or key-value store does not answer at ${address|its endpoints}, so it cannot hand out addresses or learn routes.
    hold: 1m
    clearedBy: [sandbox, network-store-reached]
    needsHarm: where-visible
    explainedBy:
      - {causes: [cni.datastore-misconfigured, cni.apiserver-unreachable, cni.tls-untrusted, cni.unauthorized, cni.forbidden, proxy.*], reach: node}
    triggers: [node-joined, node-rebooted, config-edited, network-changed]
    confirm:
      - text: From the node, call the store. A TLS error still means that the path works.
        run: curl -ksS -m 5 https://${address}/health
        when: {nodeAccess: shell}
      - text: If the store runs in the cluster, check its pods.
        run: kubectl get pods -A -o wide | grep etcd
    fix:
      - text: Start the store, or restore its quorum. It must listen on an address that other nodes can reach.
      - text: Open its client port between the nodes, and correct the endpoints in the provider's settings if the store has moved.
rules:
  - id: cni-store-call-misconfigured
    proves: cni.datastore-misconfigured
    priority: 24
    contains: [etcd, calico-secrets, datastore, kvstore, network config, 'tls:', protocol scheme, endpoints available, HTTP response, no configuration has been provided]
    match: ['{{networkStoreCall}}|{{pluginCall}}|could not initialize etcdv3 client|no etcd endpoints specified', '{{networkStoreWrong}}']
    unless: 'https://[^ /"]+/apis?/'
    extract: '(?:open|stat) (?P<file>/[^ :]+)'
    samples:
      match:
        - 'ERROR: Error accessing the Calico datastore: could not initialize etcdv3 client: open /certs/etcd-client.pem: no such file or directory'
        - 'plugin type="calico" failed (add): error creating calico client: no etcd endpoints specified'
        - 'Couldn''t fetch network config: client: etcd cluster is unavailable or misconfigured; error #0: remote error: tls: bad certificate'
        - 'ERROR: Error accessing the Calico datastore: Cannot mix inline certificate-key and certificate / key files'
      miss: ['ERROR: Error accessing the Calico datastore: dial tcp 10.0.0.10:2379: i/o timeout']
  - id: cni-agent-store-misconfigured
    proves: cni.datastore-misconfigured
    priority: 24
    from: log
    about: node
    speaker: cni-agent
    unlessSpeaker: [kubelet, runtime, etcd]
    leastLevel: warning
    contains: [etcd, datastore, kvstore, ':2379', ':12379']
    match: ['{{networkStoreAddress}}|datastore', '{{networkStoreWrong}}|x509: |(?:open|stat) \S+\.(?:pem|crt|key): (?:no such file|permission denied)']
    unless: 'https://[^ /"]+/apis?/|current time \S+ is before|Failed to dial 0\.0\.0\.0|rejected connection'
    extract: '(?:open|stat) (?P<file>/[^ :]+)'
    samples:
      match: [{text: 'level=fatal msg="Unable to setup kvstore" error="open /var/lib/etcd-secrets/ca.crt: no such file or directory"', by: cilium}]
      miss: [{text: 'level=info msg="Connecting to etcd server..." config=/var/lib/etcd-config/etcd.config', by: cilium}]
  - id: cni-store-certificate-rejected
    proves: cni.datastore-misconfigured
    priority: 24
    contains: [x509]
    match: ['{{networkStoreCall}}|{{pluginCall}}', '{{networkStoreNamed}}']
    unless: 'https://[^ /"]+/apis?/|current time \S+ is before'
    samples:
      match: ['Failed to retrieve network config: client: etcd cluster is unavailable or misconfigured; error #0: x509: certificate signed by unknown authority']
      miss: ['Hit error connecting to datastore - retry error=Get "https://10.96.0.1:443/api/v1/nodes/foo": x509: certificate signed by unknown authority']
  - id: cni-store-lacks-network-key
    proves: cni.datastore-misconfigured
    priority: 24
    hold: 1m
    set: {provider: flannel}
    contains: [network config, flannel config not found]
    match: '(?:fetch|retrieve) network config.*(?:Key not found|not found in etcd|404|invalid character|unexpected end of JSON)|flannel config not found in etcd'
    samples:
      match:
        - 'E0102 15:04:05.000000 811 main.go:349] Couldn''t fetch network config: 100: Key not found (/atomic.io) [4]'
        - 'Couldn''t fetch network config: flannel config not found in etcd store. Did you create your config using etcdv3 API?'
      miss: ['Found network config - Backend type: vxlan']
  - id: cni-store-call-unanswered
    proves: cni.datastore-unreachable
    priority: 14
    contains: [etcd, kvstore, datastore, network config, Calico client, ':2379', ':6666', ':4001']
    match:
      - '{{networkStoreCall}}|{{pluginCall}}'
      - '{{networkStoreNamed}}|accessing the Calico datastore|build Calico client|(?:fetch|retrieve) network config'
      - '{{networkStoreSilent}}'
    unless: 'https://[^ /"]+/(?:apis?/|version)|:6?443\b|dial unix|:(?:6784|50051|10090)\b'
    extract: '(?:dial tcp |endpoint https?://)(?P<address>[^ ;]+:\d+)'
    samples:
      match:
        - 'ERROR: Error accessing the Calico datastore: context deadline exceeded'
        - 'E0102 15:04:05.000000 811 network.go:53] Failed to retrieve network config: client: etcd cluster is unavailable or misconfigured'
        - 'NetworkPlugin cni failed to set up pod "web-0_shop" network: dial tcp 10.96.232.136:6666: i/o timeout'
      miss:
        - 'Hit error connecting to datastore - retry error=Get "https://10.96.0.1:443/api/v1/nodes/foo": dial tcp 10.96.0.1:443: i/o timeout'
        - 'networkPlugin cni failed to set up pod "etcd-0_shop" network: context deadline exceeded'
  - id: cni-agent-store-unanswered
    proves: cni.datastore-unreachable
    priority: 14
    from: log
    about: node
    speaker: cni-agent
    unlessSpeaker: [kubelet, runtime, etcd, cni-plugin]
    contains: [etcd, kvstore, consul, ':2379', ':12379', ':6666', ':4001']
    match: ['{{networkStoreAddress}}', '{{networkStoreSilent}}']
    unless: 'https://[^ /"]+/apis?/|:6?443\b|rafthttp|clustermesh|remote cluster'
    extract: '(?:dial tcp |endpoint https?://)(?P<address>[^ ;]+:\d+)'
    samples:
      match: [{text: 'Error:  client: endpoint https://10.0.0.10:2379 exceeded header timeout', by: flanneld}]
      miss: [{text: 'Error:  client: endpoint https://10.0.0.10:2379 exceeded header timeout', by: backup}]
  - id: cni-kvstore-given-up
    proves: cni.datastore-unreachable
    priority: 14
    about: node
    set: {provider: cilium}
    contains: [kvstore, etcd session, etcd connection, etcd endpoints]
    match: 'Unable to (?:connect to|setup|set up) kvstore|Kvstore service is not ready|KVStore: +Failure|Time(?:d )? ?out while (?:retrieving initial list of objects from kvstore|waiting for (?:etcd (?:session|connection)|initial connection))|not able to connect to any etcd endpoints'
    samples:
      match: ['level=fatal msg="Unable to connect to kvstore" error="timed out while waiting for etcd session" subsys=kvstore']
      miss: ['level=info msg="Waiting for etcd session" subsys=kvstore']
  # Calico's etcd client gives a bare deadline, where its Kubernetes client always names the URL.
  - id: cni-calico-store-deadline
    proves: cni.datastore-unreachable
    priority: 12
    contains: [context deadline exceeded]
    match: '(?:error getting ClusterInformation|Error verifying datastore|Failed to (?:verify|initialize) (?:Calico )?datastore|connecting to datastore - retry)(?::| error=) ?"?context deadline exceeded'
    samples:
      match: ['[FATAL][1] main.go 114: Failed to initialize Calico datastore error=context deadline exceeded']
      miss: ['Failed to initialize Calico datastore error=Get "https://10.96.0.1:443/apis/crd.projectcalico.org/v1/clusterinformations/default": context deadline exceeded']
  - id: cni-calico-store-inaccessible
    proves: cni.datastore-unreachable
    priority: 12
    about: node
    set: {provider: calico}
    contains: [Unable to access datastore to query]
    samples:
      match: ['ERROR: Unable to access datastore to query node configuration']
      miss: ['Skipping datastore connection test']
