version: 1
causes:
  - id: control-plane.apiserver-down
    title: The API server is down
    scope: cluster
    meaning: >-
      The API server at ${server|the cluster's address} does not answer, or keeps exiting. Running pods carry on, but until
      an API server answers nothing can be read, changed, scheduled or replaced.
    # An upgrade restarts the only API server of a small cluster.
    hold: 1m
    quiet: 5m
    clearedBy: [apiserver-serving, registered]
    explainedBy:
      - {causes: [control-plane.etcd-down], reach: cluster}
      # The collector's complaint names no node, and so would fit a fault on any of them.
      - causes:
          - node.disk-pressure
          - node.memory-pressure
          - node.pid-pressure
          - node.inotify-exhausted
          - node.filesystem-readonly
          - node.clock-skew
          - runtime.down
          - runtime.cri-unsupported
          - runtime.cgroup-driver-mismatch
          - runtime.sandbox-image-unavailable
          - runtime.storage-corrupt
          - kubelet.swap-enabled
          - kubelet.cert-expired
          - kubelet.config-missing
          - kubelet.unknown-flag
          - kubelet.cgroup-setup-failed
          - kubelet.host-unsupported
        reach: node
        unless: {caller: collector}
    explains:
      - causes:
          - kubelet.apiserver-unreachable
          - kubelet.stopped-posting
          - cni.apiserver-unreachable
          - dns.apiserver-unreachable
          - control-plane.lease-lost
          - control-plane.scheduler-down
          - control-plane.controller-manager-down
          - control-plane.aggregated-api-down
          - node-not-ready
          - node-not-registered
        reach: cluster
      - {causes: [monitor.source-silent, monitor.source-gap], reach: cluster, when: {node: '^$'}}
      - causes: [workload.crash-loop, workload.probe-failing, pod-not-ready]
        reach: cluster
        when: {workload: '^kube-(?:apiserver|scheduler|controller-manager)(?:$|-)'}
    triggers: [cluster-upgraded, node-rebooted, config-edited]
    confirm:
      - text: Call it from a second machine. Any HTTP answer, even 401, means that it is up and only the path to it fails.
        run: curl -ksS -m 5 https://${server}/livez
      - text: On a control-plane node, see whether it and etcd run, and read its last lines.
        run: crictl ps -a --name 'kube-apiserver|etcd'; crictl logs --tail 50 $(crictl ps -a -q --latest --name kube-apiserver)
        when: {controlPlane: kubeadm}
      - text: Check that its certificates are valid.
        run: kubeadm certs check-expiration
        when: {controlPlane: kubeadm}
      - text: On a server node, read the service's log.
        run: journalctl -u ${kubeletUnit} -n 100 --no-pager
        when: {platform: 'k3s|rke2|k0s|microk8s'}
      - text: On a server node, read the API server's own log.
        run: tail -n 50 /var/log/pods/kube-system_kube-apiserver-*/kube-apiserver/*.log
        when: {platform: rke2}
      - text: On a control-plane node, read the API server's own log.
        run: tail -n 50 /var/log/pods/openshift-kube-apiserver_kube-apiserver-*/kube-apiserver/*.log
        when: {platform: openshift}
      - text: See whether it and etcd run on the control-plane nodes.
        run: talosctl containers -k | grep kube-apiserver; talosctl service etcd
        when: {nodeAccess: talosctl}
    fix:
      - text: If it is up, mend the load balancer, virtual address, DNS name or firewall in front of it.
      - text: Mend what its log names. If /etc/kubernetes/manifests/kube-apiserver.yaml was edited, undo that, and the kubelet starts it again. Keep no backup copy in that directory.
        when: {controlPlane: kubeadm}
      - text: If the certificates have expired, renew them, then restart the control plane's pods.
        run: kubeadm certs renew all
        when: {controlPlane: kubeadm}
      - text: Mend what its log names, and restart the service on one server at a time.
        run: systemctl restart ${kubeletUnit}
        when: {platform: 'k3s|rke2|k0s|microk8s'}
      - text: The provider runs the API server. Check the cluster's state and its allowed address ranges in the provider's console, then open a support case.
        when: {controlPlane: managed}
rules:
  - id: control-plane-collector-unanswered
    proves: control-plane.apiserver-down
    priority: 100
    from: log
    about: cluster
    contains: [Faultline cannot reach the API server at]
    match: '^Faultline cannot reach the API server at (?:https?://)?(?P<server>[^/ ]*[^/ :])'
    set: {caller: collector}
    samples:
      match: ['Faultline cannot reach the API server at https://10.96.0.1:443: Connection refused']
      miss: ['user said "Faultline cannot reach the API server at all"']
  - id: control-plane-collector-answered
    passes: [apiserver-serving]
    from: log
    about: cluster
    contains: [Faultline reached the API server at]
    match: '^Faultline reached'
    samples:
      match: ['Faultline reached the API server at https://10.96.0.1:443']
      miss: ['user said "Faultline reached the API server at last"']
  # Without a kubeconfig kubectl tries port 8080, and minikube calls port 8443 until its API server has started.
  - id: control-plane-kubectl-unanswered
    proves: control-plane.apiserver-down
    from: log
    about: cluster
    needsHarm: where-visible
    contains: [The connection to the server, Unable to connect to the server]
    match: '^(?:The connection to the server \S+ was refused|Unable to connect to the server: .*(?:{{refused}}|{{timedOut}}|no route to host|EOF))'
    unless: '(?:localhost|127\.0\.0\.1|\[::1\]):8080|localhost:8443|getting credentials|proxyconnect|\blookup '
    extract: '(?:to the server|dial tcp) (?P<server>\S+:\d+)'
    samples:
      match:
        - 'The connection to the server 10.0.0.10:6443 was refused - did you specify the right host or port?'
        - 'Unable to connect to the server: net/http: TLS handshake timeout'
      miss:
        - 'The connection to the server localhost:8080 was refused - did you specify the right host or port?'
        - 'Unable to connect to the server: x509: certificate signed by unknown authority'
  - id: control-plane-apiserver-restarts
    proves: control-plane.apiserver-down
    priority: 10
    from: log
    about: node
    needsHarm: where-visible
    contains: [apiserver, Kubernetes API Server]
    match: 'restarting failed container=kube-apiserver pod=kube-apiserver-\S+_(?:kube-system|openshift-kube-apiserver)\(|(?:kube|daemon)-apiserver\.service:? (?:Start request repeated too quickly|entered failed state|Failed with result|Main process exited, code=exited, status=[1-9])|^Failed to start (?:kube-apiserver|Kubernetes API Server)|too quickly for kube-apiserver|\b(?:kube-)?apiserver (?:exited|panic): '
    unless: 'context canceled|exited: <nil>|status=143'
    samples:
      match:
        - 'back-off 5m0s restarting failed container=kube-apiserver pod=kube-apiserver-cp-1_kube-system(77aa)'
        - 'kube-apiserver.service: Start request repeated too quickly.'
        - 'level=fatal msg="apiserver exited: error creating self-signed certificates: mkdir /var/run/kubernetes: read-only file system"'
      miss:
        - 'back-off 5m0s restarting failed container=kube-apiserver pod=kube-apiserver-5d8f7b9c6d-x2x4k_tenant-a(77aa)'
        - 'kube-apiserver.service: Deactivated successfully.'
  - id: control-plane-apiserver-gives-up
    proves: control-plane.apiserver-down
    from: log
    about: node
    leastLevel: error
    needsHarm: where-visible
    contains: [Error creating leases, Unable to create storage backend, error creating storage factory, Unable to perform initial IP allocation check]
    samples:
      match: ['F0102 10:00:20.000000 1 instance.go:226] Error creating leases: error creating storage factory: context deadline exceeded']
      miss: ['I0102 10:00:00.000000 1 instance.go:233] Using reconciler: lease']
  - id: control-plane-apiserver-exits
    proves: control-plane.apiserver-down
    from: log
    about: node
    speaker: apiserver
    unlessSpeaker: kubelet
    needsHarm: where-visible
    contains: [command failed, 'Error: ', PostStartHook]
    match: '"command failed"|^Error: (?:unknown flag|invalid argument|open |failed to |error |--)|^F\d{4} .*PostStartHook \S+ failed'
    unless: 'context canceled'
    samples:
      match: [{text: 'Error: unknown flag: --insecure-port', by: kube-apiserver}]
      miss: [{text: 'Error: unknown flag: --insecure-port', by: shop}]
  - id: control-plane-apiserver-never-came-up
    proves: control-plane.apiserver-down
    from: log
    about: node
    needsHarm: where-visible
    contains: [is not healthy after, apiserver process never appeared, healthz never reported healthy]
    match: '(?:API server|kube-apiserver) is not healthy after|apiserver process never appeared|apiserver healthz never reported healthy'
    samples:
      match:
        - '[control-plane-check] kube-apiserver is not healthy after 4m0.0004s'
        - 'X Exiting due to K8S_APISERVER_MISSING: wait 6m0s for node: wait for apiserver proc: apiserver process never appeared'
      miss: ['[control-plane-check] kube-apiserver is healthy after 3.5s', '[kubelet-check] The kubelet is not healthy after 4m0.0007s']
  # The scheduler, the controller manager and aggregated servers say the same of their own ports.
  - id: control-plane-apiserver-serves
    passes: [apiserver-serving, etcd-serving]
    from: log
    about: node
    contains: [Serving securely on, is now running, is healthy after]
    match: 'Serving securely on \S*:(?:6443|6444|16443)\b|Kube API server is now running|(?:API server|kube-apiserver) is healthy after'
    samples:
      match: ['I0102 10:00:00.000000 1 secure_serving.go:213] Serving securely on [::]:6443']
      miss: ['I0102 10:00:00.000000 1 secure_serving.go:213] Serving securely on 127.0.0.1:10259']
  - id: control-plane-apiserver-serves-on-any-port
    passes: [apiserver-serving, etcd-serving]
    from: log
    about: node
    speaker: apiserver
    contains: [Serving securely on]
    samples:
      match: [{text: 'Serving securely on [::]:8443', by: kube-apiserver}]
      miss: [{text: 'Serving securely on [::]:8443', by: metrics-server}]
