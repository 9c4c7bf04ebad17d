# How to tell a kubelet's and a runtime's lines, and which units to name in the steps.
version: 1
speakers:
  - id: kubelet
    names: '(?:^|[\s/.-])kube(?:let|lite)(?:-wrapper|-forker|-eks\S*|-\d+|\.service|\.exe|\.daemon)?(?:$|\s)|kubenswrapper|hyperkube|localkube|(?:^|\s)(?:k3s|rke2|k0s)(?:-?(?:agent|server|worker))?(?:\.service)?(?:$|\s)|origin-node|atomic-openshift-node'
    says: '\b(?:kubelet\w*|kuberuntime_\w+|remote_(?:runtime|image)|eviction_manager|pod_workers|status_manager|image_gc_manager|container_manager\w*|csi_plugin|docker_(?:manager|sandbox|service)|kube_docker_client|nestedpendingoperations)\.go\b|pkg/kubelet/|cmd/kubelet/|kube-apiserver-client-kubelet|failed to (?:run|create) kubelet|kubelet exited|bootstrap\.go:\d+\] "?Failed to connect to apiserver|Error syncing pod|Failed (?:to )?create pod sandbox|MountVolume\.\w+ failed|from (?:runtime|image) service failed|Unable to register (?:node|\S+ with the apiserver)|Error updating node status|ensure (?:node )?lease exists|update (?:node )?lease.*kube-node-lease|waiting for CSINode publishing|object-"[^"]*"/"'
  - id: runtime
    names: '(?:^|[\s/.-])(?:containerd(?:-shim\S*)?|crio|cri-o|conmon|dockerd(?:-current)?|cri-docker|runc)(?:-\d+|\.service|\.exe)?(?:$|\s)|(?:^|\s)docker(?:\.service)?(?:$|\s)'
    says: 'msg="(?:RunPodSandbox|StopPodSandbox|RemovePodSandbox|CreateContainer|StartContainer|StopContainer|RemoveContainer|PullImage|Handler for [A-Z]+ /)|io\.containerd\.(?:grpc|cri|runtime|runc)\.|Error response from daemon|OCI runtime \w+ failed|failed to create (?:containerd|shim) (?:task|container)|(?:Error starting|failed to start) daemon|name=/runtime\.v1'
lookups:
  - id: distribution
    values:
      - {value: rke2, contains: [rke2], set: {kubeletUnit: 'rke2-*', runtimeUnit: 'rke2-*'}}
      - {value: k3s, contains: [k3s], set: {kubeletUnit: 'k3s*', runtimeUnit: 'k3s*'}}
      - value: microk8s
        contains: [microk8s, kubelite]
        set: {kubeletUnit: snap.microk8s.daemon-kubelite, runtimeUnit: snap.microk8s.daemon-containerd}
      - {value: k0s, contains: [k0s], set: {kubeletUnit: 'k0s*', runtimeUnit: 'k0s*'}}
      - {value: openshift, contains: [openshift, kubenswrapper], set: {kubeletUnit: kubelet, runtimeUnit: crio}}
      - {value: talos, contains: [talos, siderolabs], set: {kubeletUnit: kubelet, runtimeUnit: cri}}
      - {value: minikube, contains: [minikube], set: {kubeletUnit: kubelet}}
      - {value: eks, contains: [eks.amazonaws.com, /eks/, /etc/eks, kubelet-eks], set: {kubeletUnit: kubelet}}
      - {value: aks, contains: [azmk8s.io, -vmss0, kubernetes.azure.com], set: {kubeletUnit: kubelet}}
      - {value: gke, contains: [gke-, gke.gcr.io], set: {kubeletUnit: kubelet}}
  - id: runtime
    values:
      - {value: cri-o, contains: [crio, cri-o, /var/lib/containers/], set: {runtimeUnit: crio}}
      - {value: cri-dockerd, contains: [cri-docker], set: {runtimeUnit: cri-docker}}
      - value: docker
        contains: [dockerd, dockershim, docker.sock, docker.service, docker daemon, docker cgroup, /var/lib/docker, response from daemon]
        set: {runtimeUnit: docker}
      - {value: containerd, contains: [containerd]}
