# Which workloads fail because of which faults. An ordinary application's crash stays an incident of its own.
version: 1
fragments:
  controlPlaneWorkloads: 'kube-apiserver|kube-controller-manager|kube-scheduler|cloud-controller|^etcd|^master-(?:api|etcd)|kube-vip'
  webhookWorkloads: 'webhook|admission|kyverno|gatekeeper|injector|istiod|cert-manager|ingress-nginx|load-balancer-controller'
  aggregatedWorkloads: 'metrics-server|metrics-api|adapter|-apiserver'
  # Add-ons that exit or turn unready when they cannot reach the API server through the pod network.
  addOnWorkloads: '{{dnsWorkloads}}|dns-autoscaler|metrics-server|heapster|dashboard|tiller|kube-state-metrics|ingress|traefik|provisioner|csi|cert-manager|helm-install|cattle-|konnectivity|tunnelfront|operator|controller|metallb|longhorn-(?:manager|driver)'
symptoms:
  - id: pod-not-ready
    title: Pods are not ready
    scope: workload
    clearedBy: [pod-ready]
    explainedBy:
      - {causes: [workload.*, volume.*, image.*], reach: workload}
      - {causes: [node.*, runtime.*, kubelet.*, cni.*, proxy.*], reach: node}
      - {causes: [dns.*], reach: cluster, when: {workload: '{{dnsWorkloads}}'}}
      - {causes: [control-plane.etcd-*], reach: cluster, when: {workload: '{{controlPlaneWorkloads}}'}}
rules:
  - id: workload-not-ready
    proves: pod-not-ready
    priority: -20
    from: state
    contains: ['Pod status=']
    match: '^Pod status=(?:Running ready=0/|(?:Init:)?(?:Error|RunContainerError|CreateContainerError|StartError|ContainerCannotRun)|Unknown|NodeLost|ContainerStatusUnknown)'
    samples:
      match: ['Pod status=Running ready=0/1 restarts=0', 'Pod status=RunContainerError ready=0/1 restarts=1']
      miss: ['Pod status=Completed ready=0/1 restarts=0']
  - id: workload-probe-failed
    proves: pod-not-ready
    priority: -20
    from: [log, event]
    contains: [probe failed, probe errored]
    match: '(?:Readiness|Liveness|Startup) probe (?:failed|errored)|"Probe (?:failed|errored)"'
    samples:
      match: ['Unhealthy Readiness probe errored: rpc error: code = NotFound']
      miss: ['pci 0000:00:01.0: probe failed with error -22']
