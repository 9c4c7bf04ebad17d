# Warnings and errors that healthy kubelets, runtimes and kernels print.
version: 1
rules:
  - id: kubelet-first-sync
    ignores: true
    contains: [status check may not have completed yet, pleg has yet to be successful, 2562047h47m, network state unknown]
    # The kubelet joins its reasons in one line, and one of the others may be real.
    unless: 'NetworkPluginNotReady|ContainerManager|last seen active \d{1,4}[hm]'
    samples:
      match:
        - '"Skipping pod synchronization" err="[container runtime status check may not have completed yet, PLEG is not healthy: pleg has yet to be successful]"'
        - 'skipping pod synchronization - [container runtime is down PLEG is not healthy: pleg was last seen active 2562047h47m16.854775807s ago; threshold is 3m0s]'
      miss: ['PLEG is not healthy: pleg was last seen active 4m2s ago; threshold is 3m0s']
  # The kubelet says this up to three times. Its last line, "MountVolume.SetUp failed", is the one that counts.
  - id: kubelet-object-cache-warming-up
    ignores: true
    from: log
    contains: [': failed to sync configmap cache', ': failed to sync secret cache']
    match: "Couldn't get configMap |Couldn't get secret |Error preparing data for projected volume "
    samples:
      match: ["E0302 10:00:01.000000 812 projected.go:291] Couldn't get configMap shop/kube-root-ca.crt: failed to sync configmap cache: timed out waiting for the condition"]
      miss: ["Couldn't get configMap shop/settings: configmap \"settings\" not found"]
  - id: kubelet-stats-warming-up
    ignores: true
    contains:
      - invalid capacity 0 on image filesystem
      - unable to find data in memory cache
      - unable to find data for container /
      - Stats initialization may not have completed
      - no imagefs label for configured runtime
      - Unable to fetch container log stats
      - Unable to fetch pod log stats
      - Failed to get system container stats
      - Failed to update stats for container
      - Partial failure issuing cadvisor
      - failed to collect filesystem stats
      - Failed to create existing container
      - failed to get cgroup stats for
    unless: 'no space left|too many open files|resource temporarily unavailable|input/output error|cannot allocate memory|\.sock: connect|Failed to start ContainerManager|failed to run kubelet|deadline exceeded|Cannot connect to the Docker|required amount'
    samples:
      match: ['InvalidDiskCapacity invalid capacity 0 on image filesystem']
      miss: ['failed to collect filesystem stats - rootDiskErr: fork/exec /usr/bin/du: resource temporarily unavailable']
  - id: kubelet-probes-other-runtimes
    ignores: true
    from: log
    contains: [container factory failed, Unable to connect to Docker, unable to connect to Rkt, unable to connect to CRI-O, Docker not connected, CRI-O not connected]
    match: 'Registration of the \w+ container factory failed|(?:manager|factory|plugin)\.go\S* "?(?:unable to connect to|\S+ not connected)|unable to connect to (?:Rkt|CRI-O) api'
    unless: 'inotify|too many open files'
    samples:
      match: ['I0302 10:00:01.000000 812 factory.go:219] Registration of the crio container factory failed: Get "http://%2Fvar%2Frun%2Fcrio%2Fcrio.sock/info": dial unix /var/run/crio/crio.sock: connect: no such file or directory']
      miss: ['Registration of the raw container factory failed: inotify_init: too many open files']
  - id: kubelet-optional-files
    ignores: true
    from: log
    contains:
      - path does not exist, ignoring
      - kubelet_internal_checkpoint
      - Flexvolume plugin directory at
      - collect info from any of the files in
      - error opening pid file
      - Could not configure a source for OOM detection
      - Nvidia GPU metrics will not be available
    unless: 'failed to run kubelet|Failed to start ContainerManager|failed to write|too many open files'
    samples:
      match: ['"Unable to read config path" err="path does not exist, ignoring" path="/etc/kubernetes/manifests"']
      miss: ['open /var/lib/kubelet/config.yaml: no such file or directory']
  - id: kubelet-deprecations
    ignores: true
    from: log
    contains: [has been deprecated, will not be pruned by the image garbage collector, Setting GA feature gate, Setting deprecated feature gate, Using dockershim is deprecated]
    match: 'Flag --\S+ has been deprecated|will not be pruned|Setting \w+ feature gate|Using dockershim'
    unless: 'unknown flag|unrecognized feature gate|failed to run kubelet'
    samples:
      match: ['Flag --max-pods has been deprecated, set it in the config file instead.']
      miss: ['failed to parse kubelet flag: unknown flag: --network-plugin']
  - id: kubelet-nameserver-limit
    ignores: true
    contains: [Nameserver limits, Search Line limits]
    samples:
      match: ['DNSConfigForming Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: 10.1.0.2 10.1.0.3 10.1.0.4']
      miss: ['no nameservers found in /etc/resolv.conf']
  - id: kubelet-container-already-gone
    ignores: true
    from: log
    contains: [no such container, when try to find container, when try to find sandbox, could not find container, "not found in pod's containers", does not exist in pod]
    unless: 'NetworkPlugin|plugin type=|failed to (?:setup|destroy) network|name conflict|already in use|conflicting|CrashLoopBackOff'
    samples:
      match: ['"ContainerStatus from runtime service failed" err="rpc error: code = NotFound desc = an error occurred when try to find container "7be1": not found"']
      miss: ['Failed to remove the conflicting container "7be1": Error: No such container: 7be1']
  - id: kubelet-pod-not-yet-linked
    ignores: true
    from: log
    contains: [no relationship found between node, no path found to object]
    unless: volumeattachments
    samples:
      match: ['pods "web-0" is forbidden: User "system:node:worker-1" cannot get resource "pods" in API group "" in the namespace "shop": no relationship found between node ''worker-1'' and this object']
      miss: ['nodes is forbidden: User "system:anonymous" cannot create resource "nodes"']
  - id: kubelet-watch-restarted
    ignores: true
    from: log
    contains: [too old resource version, The resourceVersion for the provided watch is too old, very short watch]
    samples:
      match: ['watch of *v1.ConfigMap ended with: too old resource version: 4410 (5120)']
      miss: ['Failed to watch *v1.Node: Unauthorized']
  - id: runtime-routine-warnings
    ignores: true
    from: log
    contains:
      - cleaning up after shim disconnected
      - cleanup warnings
      - add cg to OOM monitor
      - skip loading plugin
      - skip plugin
      - could not use snapshotter
      - failed to initialize a tracing processor
      - failed to load plugin io.containerd.snapshotter.v1.
      - Your kernel does not support
      - Not using native diff for overlay
      - reading from a closed fifo
      - Path not found or not a mount
    samples:
      match: ['level=warning msg="could not use snapshotter devmapper in metadata plugin" error="devmapper not configured"']
      miss: ['level=warning msg="failed to load plugin io.containerd.grpc.v1.cri" error="invalid plugin config"']
