version: 1
causes:
  - id: kubelet.host-unsupported
    title: The host lacks something that the kubelet needs
    scope: node
    meaning: >-
      The kubelet cannot use ${facility|a kernel facility or privilege that it needs}, so it exits. The node is often itself an
      unprivileged container, or runs a cut-down or hardened kernel.
    hold: 0s
    clearedBy: [node-ready, container-manager-started]
    triggers: [node-joined, node-rebooted, cluster-upgraded]
    confirm:
      - text: On ${node|the node}, see whether it is a container, and whether root there is the host's root.
        run: systemd-detect-virt; cat /proc/self/uid_map; uname -r
        when: {nodeAccess: shell}
      - text: See whether the file is there, and who may write it.
        run: ls -ld ${facility}
        when: {nodeAccess: shell, facility: '^/'}
      - text: Read why the service does not start.
        run: talosctl -n ${node} service kubelet
        when: {nodeAccess: talosctl}
    fix:
      - text: Give the node what the error names. A node that is a container needs to be privileged, with /proc and /sys writable. Otherwise boot a kernel that has the facility.
      - text: In a user namespace, turn on the kubelet's feature gate KubeletInUserNamespace, so that it skips what it may not do.
        when: {facility: '^/proc/|^/dev/kmsg|^$', protected: '^$'}
      - text: Pass the host's /dev/kmsg into the container, or link it to /dev/console there.
        when: {facility: /dev/kmsg}
      - text: With protectKernelDefaults the kubelet changes no sysctl. Set the expected values, and keep them in /etc/sysctl.d.
        run: sysctl -w vm.overcommit_memory=1 vm.panic_on_oom=0 kernel.panic=10 kernel.panic_on_oops=1
        when: {protected: ., nodeAccess: shell}
      - text: Put /var/lib/kubelet and the runtime's data on ext4 or XFS, on a device that the node can see.
        when: {facility: filesystem}
      - text: 'Or set "snapshotter: native" in the config.yaml of k3s or RKE2. It copies every layer, so it needs more disk.'
        when: {snapshotter: .}
rules:
  - id: kubelet-kernel-file-unusable
    proves: kubelet.host-unsupported
    from: [log, event]
    about: node
    priority: 5
    leastLevel: error
    contains: [/dev/kmsg, /proc/, /sys/]
    match:
      - 'failed to (?:run|create) kubelet|Failed to start (?:ContainerManager|OOM watcher|cAdvisor)|kubelet exited|Updating kernel flag failed|KubeletSetupFailed|Error running Containerd\(kubelet\)'
      - '(?:open|write|stat|read) (?P<facility>/dev/kmsg|/proc/[\w/.-]+|/sys/(?:kernel|class|devices|module)[\w/.-]*): (?:permission denied|operation not permitted|read-only file system|no such file)'
    unless: 'cgroup'
    samples:
      match:
        - 'failed to run Kubelet: failed to create kubelet: open /dev/kmsg: operation not permitted'
        - '"Failed to start ContainerManager" err="[open /proc/sys/vm/overcommit_memory: read-only file system]"'
        - 'Failed to start cAdvisor open /proc/diskstats: no such file or directory'
      miss:
        - 'I0302 10:00:01.000000 812 container_manager_linux.go:441] "Updating kernel flag failed (running in UserNS, ignoring)" err="open /proc/sys/kernel/panic: permission denied"'
        - 'Could not configure a source for OOM detection, disabling OOM events: open /dev/kmsg: no such file or directory'
  - id: kubelet-sysctls-differ
    proves: kubelet.host-unsupported
    from: [log, event]
    about: node
    priority: 5
    leastLevel: error
    contains: [invalid kernel flag, invalid kernel parameter value]
    match: 'invalid kernel (?:flag: \S+ expected value|parameter value \S+=)'
    set: {protected: 'yes', facility: the kernel's sysctls as they are set}
    samples:
      match: ['"Failed to start ContainerManager" err="invalid kernel flag: vm/overcommit_memory, expected value: 1, actual value: 0"']
      miss: ['Updating kernel flag: vm/overcommit_memory, expected value: 1, actual value: 0']
  - id: kubelet-root-filesystem-unknown
    proves: kubelet.host-unsupported
    from: [log, event]
    about: node
    priority: 5
    leastLevel: error
    contains: [failed to get rootfs info]
    match: 'Failed to start ContainerManager.*(?:could not find device with major|cannot find filesystem info for device|failed to get (?:device|mount point) for)'
    set: {facility: the filesystem that holds its data}
    samples:
      match: ['Failed to start ContainerManager failed to get rootfs info: failed to get device for dir "/var/lib/kubelet": could not find device with major: 0, minor: 41 in cached partitions map']
      miss: ['Failed to start ContainerManager failed to get rootfs info: unable to find data in memory cache']
  - id: kubelet-host-refused
    proves: kubelet.host-unsupported
    from: log
    about: node
    priority: 5
    leastLevel: error
    contains: [needs to run as uid, '[ERROR SystemVerification]', is not a shared mount, as rshared]
    match: 'kubelet needs to run as uid|\[ERROR SystemVerification\]: (?:unsupported (?:kernel release|operating system)|kernel release \S+ is unsupported|unexpected kernel config|failed to parse kernel config)|failed to (?:run|create) kubelet.*(?:is not a shared mount|as rshared)'
    samples:
      match: ['[ERROR SystemVerification]: unsupported kernel release: 3.2.0', '[ERROR SystemVerification]: unexpected kernel config: CONFIG_NAMESPACES']
      miss: ['[WARNING SystemVerification]: failed to parse kernel config: unable to load kernel module: "configs"']
  - id: kubelet-snapshotter-unusable
    proves: kubelet.host-unsupported
    from: log
    about: node
    priority: 5
    # k3s and RKE2 retry this for ever, at level info, and never start the kubelet.
    contains: [snapshotter cannot be enabled for]
    match: '"(?P<snapshotter>(?:fuse-)?overlayfs)" snapshotter cannot be enabled for'
    set: {facility: an overlay mount on the filesystem that holds its data}
    samples:
      match: ['level=info msg="Waiting to retrieve agent configuration; server is not ready: "overlayfs" snapshotter cannot be enabled for "/srv/rke2/agent/containerd", try using "fuse-overlayfs" or "native": failed to mount overlay: invalid argument"']
      miss: ['"nix" snapshotter cannot be enabled for "/srv/k3s/agent/containerd": nix-store not found in PATH']
  # A node stays Ready through a short restart loop, so only the kubelet can say that the loop is over.
  - id: kubelet-container-manager-started
    passes: [container-manager-started]
    from: log
    about: node
    contains: [Starting Kubelet Plugin Manager]
    samples:
      match: ['I0302 10:00:01.000000 812 plugin_manager.go:118] "Starting Kubelet Plugin Manager"']
      miss: ['I0302 10:00:01.000000 812 manager.go:141] "Creating Device Plugin manager"']
