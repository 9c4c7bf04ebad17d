version: 1
scenarios:
  - name: swap explains the kubelet's restart loop and kubeadm's failed health check
    files:
      kubelet.log: |
        Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.100000     812 run.go:74] "command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap! or set --fail-swap-on flag to false"
        Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
        Mar 02 10:00:11 worker-1 systemd[1]: kubelet.service: Scheduled restart job, restart counter is at 31.
        Mar 02 10:00:11 worker-1 systemd[1]: Started kubelet.service - kubelet: The Kubernetes Node Agent.
      kubeadm.log: |
        [kubelet-check] The kubelet is not healthy after 4m0.0007s
    expect: [kubelet.swap-enabled]
    nodes: [worker-1]
    symptoms: [kubelet-not-answering]
  - name: kubeadm's warnings about swap and cgroups raise nothing
    input: |
      [preflight] Running pre-flight checks
        [WARNING Swap]: running with swap on is not supported. Please disable swap
        [WARNING IsDockerSystemdCheck]: detected "cgroupfs" as the Docker cgroup driver. The recommended driver is "systemd".
        [WARNING SystemVerification]: missing optional cgroups: hugetlb
    expect: []
  - name: a kubelet without its config file is found
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.100000     812 run.go:72] "command failed" err="failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory"
      Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Failed with result 'exit-code'.
    expect: [kubelet.config-missing]
  - name: a node that waits for kubeadm and then joins is silent
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.100000     812 run.go:72] "command failed" err="failed to load kubelet config file, path: /var/lib/kubelet/config.yaml, error: open /var/lib/kubelet/config.yaml: no such file or directory"
      Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
      Mar 02 10:00:12 worker-1 kubelet[860]: I0302 10:00:12.100000     860 server.go:1264] "Started kubelet"
      Mar 02 10:00:12 worker-1 kubelet[860]: W0302 10:00:12.200000     860 reflector.go:547] failed to list *v1.Service: Get "https://10.0.0.1:6443/api/v1/services?limit=500": dial tcp 10.0.0.1:6443: connect: connection refused
      Mar 02 10:00:16 worker-1 kubelet[860]: W0302 10:00:16.200000     860 reflector.go:547] failed to list *v1.Service: services is forbidden: User "system:anonymous" cannot list resource "services" in API group "" at the cluster scope
      Mar 02 10:00:17 worker-1 kubelet[860]: E0302 10:00:17.200000     860 kubelet_node_status.go:462] "Error getting the current node from lister" err="node \"worker-1\" not found"
      Mar 02 10:00:19 worker-1 kubelet[860]: I0302 10:00:19.200000     860 kubelet_node_status.go:76] "Successfully registered node" node="worker-1"
    expect: []
  - name: a removed feature gate is found
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.100000     812 run.go:74] "command failed" err="failed to set feature gates from initial flags-based config: unrecognized feature gate: PodShareProcessNamespace"
      Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
    expect: [kubelet.unknown-flag]
  - name: an expired certificate explains the missing bootstrap file, the refusals and the silence
    files:
      kubelet.log: |
        Mar 02 10:00:00 worker-1 kubelet[790]: E0302 10:00:00.100000     790 controller.go:145] "Failed to ensure lease exists, will retry" err="Unauthorized" interval="7s"
        Mar 02 10:00:21 worker-1 kubelet[812]: E0302 10:00:21.100000     812 bootstrap.go:266] part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2024-02-01 09:00:00 +0000 UTC
        Mar 02 10:00:21 worker-1 kubelet[812]: E0302 10:00:21.200000     812 run.go:74] "command failed" err="failed to run Kubelet: unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory"
      node.txt: |
        Name:               worker-1
        Roles:              <none>
        Conditions:
          Type    Status    LastHeartbeatTime                 LastTransitionTime                Reason              Message
          ----    ------    -----------------                 ------------------                ------              -------
          Ready   Unknown   Sat, 02 Mar 2024 09:58:00 +0000   Sat, 02 Mar 2024 09:59:00 +0000   NodeStatusUnknown   Kubelet stopped posting node status.
    expect: [kubelet.cert-expired]
  - name: a kubelet that stays anonymous is unauthorized
    input: |
      E0302 10:00:01.100000     812 kubelet_node_status.go:96] "Unable to register node with API server" err="nodes is forbidden: User \"system:anonymous\" cannot create resource \"nodes\" in API group \"\" at the cluster scope" node="worker-1"
      E0302 10:00:01.200000     812 kubelet.go:2424] "Error getting node" err="node \"worker-1\" not found"
    expect: [kubelet.unauthorized]
    symptoms: [node-not-registered]
  - name: kubelets that lose the API server together make one incident
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.100000     812 kubelet_node_status.go:544] "Error updating node status, will retry" err="error getting node \"worker-1\": Get \"https://10.0.0.1:6443/api/v1/nodes/worker-1?timeout=10s\": dial tcp 10.0.0.1:6443: connect: no route to host"
      Mar 02 10:00:03 worker-2 kubelet[640]: E0302 10:00:03.100000     640 controller.go:195] "Failed to update lease" err="Put \"https://10.0.0.1:6443/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/worker-2?timeout=10s\": context deadline exceeded"
    expect: [kubelet.apiserver-unreachable]
    nodes: [worker-1, worker-2]
  - name: a silent node is reported when nothing explains it
    input: |
      Name:               worker-1
      Roles:              <none>
      Conditions:
        Type    Status    LastHeartbeatTime                 LastTransitionTime                Reason              Message
        ----    ------    -----------------                 ------------------                ------              -------
        Ready   Unknown   Sat, 02 Mar 2024 09:58:00 +0000   Sat, 02 Mar 2024 09:59:00 +0000   NodeStatusUnknown   Kubelet stopped posting node status.
    expect: [kubelet.stopped-posting]
    nodes: [worker-1]
  - name: a missing controller is a cgroup fault, though the kubelet had started
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: I0302 10:00:01.100000     812 server.go:1264] "Started kubelet"
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.300000     812 kubelet.go:1511] "Failed to start ContainerManager" err="system validation failed - Following Cgroup subsystem not mounted: [memory]"
      Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
    expect: [kubelet.cgroup-setup-failed]
  - name: leaked cgroups are not a full disk
    input: |
      Warning  FailedCreatePodContainer  4s (x9 over 2m)  kubelet, worker-1  unable to ensure pod container exists: failed to create container for [kubepods burstable pod51c0] : mkdir /sys/fs/cgroup/memory/kubepods/burstable/pod51c0: no space left on device
    expect: [kubelet.cgroup-setup-failed]
  - name: a stale checkpoint is a restart loop
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.300000     812 kubelet.go:1511] "Failed to start ContainerManager" err="start cpu manager error: could not restore state from checkpoint: checkpoint is corrupted"
      Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
    expect: [kubelet.restart-loop]
  - name: a current kubelet's start is silent
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: Flag --container-runtime-endpoint has been deprecated, use the config file.
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.100000     812 log.go:32] "RuntimeConfig from runtime service failed" err="rpc error: code = Unimplemented desc = unknown method RuntimeConfig for service runtime.v1.RuntimeService"
      Mar 02 10:00:01 worker-1 kubelet[812]: I0302 10:00:01.200000     812 factory.go:219] Registration of the crio container factory failed: Get "http://%2Fvar%2Frun%2Fcrio%2Fcrio.sock/info": dial unix /var/run/crio/crio.sock: connect: no such file or directory
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.300000     812 kubelet.go:1478] "Image garbage collection failed once. Stats initialization may not have completed yet" err="invalid capacity 0 on image filesystem"
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.400000     812 kubelet.go:2345] "Skipping pod synchronization" err="[container runtime status check may not have completed yet, PLEG is not healthy: pleg has yet to be successful]"
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.500000     812 eviction_manager.go:285] "Eviction manager: failed to get summary stats" err="failed to get node info: node \"worker-1\" not found"
    expect: []
  - name: an old kubelet's start is silent
    input: |
      I0302 10:00:01.100000     812 kubelet.go:1775] skipping pod synchronization - [container runtime is down PLEG is not healthy: pleg was last seen active 2562047h47m16.854775807s ago; threshold is 3m0s]
      W0302 10:00:01.150000     812 manager.go:166] unable to connect to CRI-O api service: Get http://%2Fvar%2Frun%2Fcrio.sock/info: dial unix /var/run/crio.sock: connect: no such file or directory
      I0302 10:00:01.200000     812 kubelet.go:1775] skipping pod synchronization - [container runtime is down]
      I0302 10:00:01.400000     812 kubelet.go:1775] skipping pod synchronization - [container runtime is down]
    expect: []
  - name: the node controller's structured line names the silent node
    input: |
      I0302 10:00:01.000000       1 node_lifecycle_controller.go:1010] "Node hasn't been updated" node="worker-1" duration="50.01s" nodeConditionType="Ready"
    expect: [kubelet.stopped-posting]
    nodes: [worker-1]
  - name: a kubelet that announces its start every few seconds is in a loop
    input: |
      Normal   Starting   70s   kubelet   Starting kubelet.
      Normal   Starting   58s   kubelet   Starting kubelet.
      Normal   Starting   45s   kubelet   Starting kubelet.
      Normal   Starting   33s   kubelet   Starting kubelet.
      Normal   Starting   20s   kubelet   Starting kubelet.
    expect: [kubelet.restart-loop]
  - name: a host without /dev/kmsg explains the kubelet's exits
    input: |
      Mar 02 10:00:01 worker-1 kubelet[812]: E0302 10:00:01.000000     812 run.go:72] "command failed" err="failed to run Kubelet: failed to create kubelet: open /dev/kmsg: no such file or directory"
      Mar 02 10:00:01 worker-1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE
    expect: [kubelet.host-unsupported]
    shows: [Pass the host's /dev/kmsg]
  - name: a kubelet that metrics-server does not trust explains the missing metrics
    files:
      metrics-server.log: |
        E0302 10:00:00.000000       1 scraper.go:149] "Failed to scrape node" err="Get \"https://10.0.0.21:10250/metrics/resource\": tls: failed to verify certificate: x509: cannot validate certificate for 10.0.0.21 because it doesn't contain any IP SANs" node="worker-1"
      top.txt: |
        Error from server (ServiceUnavailable): the server is currently unable to handle the request (get nodes.metrics.k8s.io)
    expect: [kubelet.port-unreachable]
    nodes: [worker-1]
    shows: [serverTLSBootstrap]
    never: [Allow TCP port]
  - name: a closed kubelet port does not explain a crash loop
    input: |
      $ kubectl get pods
      NAME    READY   STATUS             RESTARTS   AGE
      web-0   0/1     CrashLoopBackOff   9          40m
      $ kubectl logs web-0
      Error from server: Get "https://10.0.0.21:10250/containerLogs/shop/web-0/web": dial tcp 10.0.0.21:10250: i/o timeout
    expect: [kubelet.port-unreachable, workload.crash-loop]
  - name: a distribution's unit that keeps failing is the kubelet's restart loop
    input: |
      Mar 02 10:00:01 worker-1 systemd[1]: rke2-agent.service: Main process exited, code=exited, status=1/FAILURE
      Mar 02 10:00:01 worker-1 systemd[1]: Failed to start Rancher Kubernetes Engine v2 (agent).
      Mar 02 10:00:06 worker-1 systemd[1]: rke2-agent.service: Scheduled restart job, restart counter is at 17.
    expect: [kubelet.restart-loop]
    nodes: [worker-1]
  - name: k3s that exits with status 1 as it is stopped is silent
    input: |
      Mar 02 10:00:01 worker-1 systemd[1]: Stopping Lightweight Kubernetes...
      Mar 02 10:00:02 worker-1 systemd[1]: k3s.service: Main process exited, code=exited, status=1/FAILURE
      Mar 02 10:00:02 worker-1 systemd[1]: Stopped Lightweight Kubernetes.
    expect: []
  - name: a filesystem that takes no overlay explains why the node never registers
    input: |
      Mar 02 10:00:01 worker-1 rke2[700]: time="2024-03-02T10:00:01Z" level=info msg="Waiting to retrieve agent configuration; server is not ready: \"overlayfs\" snapshotter cannot be enabled for \"/srv/rke2/agent/containerd\", try using \"fuse-overlayfs\" or \"native\": failed to mount overlay: invalid argument"
      Mar 02 10:15:01 worker-1 systemd[1]: Failed to start Rancher Kubernetes Engine v2 (agent).
    expect: [kubelet.host-unsupported]
  - name: a kubelet that then starts its container manager has what it needs from the host
    input: |
      Mar 02 10:00:01 worker-1 kubelet[700]: E0302 10:00:01.000000 700 kubelet.go:1704] "Failed to start ContainerManager" err="open /proc/sys/kernel/panic: read-only file system"
      Mar 02 10:00:07 worker-1 kubelet[750]: I0302 10:00:07.000000 750 plugin_manager.go:118] "Starting Kubelet Plugin Manager"
    expect: []
