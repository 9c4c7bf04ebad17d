version: 1
scenarios:
  - name: a node with no config is not ready
    input: |
      Mar 02 10:00:00 worker-1 kubelet[811]: E0302 10:00:00.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      Mar 02 10:00:05 worker-1 kubelet[811]: E0302 10:00:05.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
    expect: [cni.config-missing]
    nodes: [worker-1]
  - name: a joining node that turns Ready raises nothing
    input: |
      Mar 02 10:00:00 worker-1 kubelet[811]: E0302 10:00:00.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      Mar 02 10:00:05 worker-1 kubelet[811]: E0302 10:00:05.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      Mar 02 10:00:20 worker-1 kubelet[811]: I0302 10:00:20.000000     811 kubelet_node_status.go:497] "Fast updating node status as it just became ready"
    expect: []
  - name: containerd's one complaint at start-up raises nothing
    input: |
      Mar 02 10:00:00 worker-1 containerd[811]: time="2025-03-02T10:00:00Z" level=error msg="failed to load cni during init, please check CRI plugin status before setting up network for pods" error="cni config load failed: no network config found in /etc/cni/net.d: cni plugin not initialized"
    expect: []
  - name: a crashing agent and no config is a missing config
    files:
      kubelet.log: |
        Mar 02 10:00:00 worker-1 kubelet[811]: E0302 10:00:00.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      pods.txt: |
        NAME                     READY   STATUS              RESTARTS   AGE
        calico-node-x2x4k        0/1     CrashLoopBackOff    9          40m
    expect: [cni.config-missing]
  - name: a parse error explains the missing network
    input: |
      Mar 02 10:00:00 worker-1 containerd[811]: time="2025-03-02T10:00:00Z" level=error msg="failed to reload cni configuration after receiving fs change event" error="cni config load failed: failed to load CNI config list file /etc/cni/net.d/10-pods.conflist: error parsing configuration list: no name: invalid cni config"
      Mar 02 10:00:02 worker-1 kubelet[811]: E0302 10:00:02.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      Mar 02 10:00:07 worker-1 kubelet[811]: E0302 10:00:07.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
    expect: [cni.config-invalid]
  - name: a bad config on one node does not explain none on another
    input: |
      Mar 02 10:00:00 worker-1 containerd[811]: time="2025-03-02T10:00:00Z" level=error msg="failed to reload cni configuration after receiving fs change event" error="cni config load failed: failed to load CNI config list file /etc/cni/net.d/10-pods.conflist: error parsing configuration list: no name: invalid cni config"
      Mar 02 10:00:02 worker-1 kubelet[811]: E0302 10:00:02.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
      Mar 02 10:00:07 worker-2 kubelet[811]: E0302 10:00:07.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
    expect: [cni.config-invalid, cni.config-missing]
  - name: a config removed after a plugin's 401 is a second fault
    input: |
      Mar 02 10:00:00 worker-1 kubelet[811]: E0302 10:00:00.000000     811 kuberuntime_sandbox.go:72] "Failed to create sandbox for pod" err="rpc error: code = Unknown desc = failed to setup network for sandbox \"5e1f0c9a7b3d\": plugin type=\"calico\" failed (add): error getting ClusterInformation: connection is unauthorized: Unauthorized" pod="shop/web-0"
      Mar 02 10:06:00 worker-1 containerd[811]: time="2025-03-02T10:06:00Z" level=error msg="failed to reload cni configuration after receiving fs change event" error="cni config load failed: no network config found in /etc/cni/net.d: cni plugin not initialized"
      Mar 02 10:06:02 worker-1 kubelet[811]: E0302 10:06:02.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
    expect: [cni.unauthorized, cni.config-missing]
  - name: a missing binary is deeper than a failed validation
    input: |
      Mar 02 10:00:00 worker-1 kubelet[811]: W0302 10:00:00.000000     811 cni.go:202] Error validating CNI config list {"name":"pods"}: [failed to find plugin "portmap" in path [/opt/cni/bin]]
      Mar 02 10:00:00 worker-1 kubelet[811]: W0302 10:00:00.000000     811 cni.go:237] Unable to update cni config: no valid networks found in /etc/cni/net.d
    expect: [cni.plugin-binary-missing]
  - name: a version that the plugin lacks is deeper than a failed validation
    input: |
      Mar 02 10:00:00 worker-1 kubelet[811]: W0302 10:00:00.000000     811 cni.go:202] Error validating CNI config list {"name":"pods"}: [plugin bridge does not support config version "1.1.0"]
      Mar 02 10:00:00 worker-1 kubelet[811]: E0302 10:00:00.000000     811 kubelet.go:2900] "Container runtime network not ready" networkReady="NetworkReady=false reason:NetworkPluginNotReady message:Network plugin returns error: cni plugin not initialized"
    expect: [cni.version-incompatible]
  - name: two primary providers compete
    input: |
      NAME              DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
      weave-net         3         3         3       3            3           <none>          9d
      kube-flannel-ds   3         3         3       3            3           <none>          9d
    expect: [cni.multiple-providers]
  - name: Multus beside one provider is not two
    input: |
      NAME              DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
      kube-multus-ds    3         3         3       3            3           <none>          9d
      calico-node       3         3         3       3            3           <none>          9d
    expect: []
  - name: Calico beside a cloud's own network is policy-only
    input: |
      NAME              DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE
      aws-node          3         3         3       3            3           <none>          9d
      calico-node       3         3         3       3            3           <none>          9d
    expect: []
  - name: an agent whose image cannot be pulled explains the missing config
    input: |
      20s   Warning   Failed   pod/calico-node-x2x4k   Failed to pull image "calico/cni:v3.28.0": toomanyrequests: You have reached your pull rate limit.
      10s   Warning   NetworkNotReady   pod/web-0   network is not ready: container runtime network not ready: NetworkReady=false
    expect: [image.rate-limited]
  - name: an application whose image cannot be pulled does not
    input: |
      20s   Warning   Failed   pod/billing-0   Failed to pull image "shop/billing:9": toomanyrequests: You have reached your pull rate limit.
      10s   Warning   NetworkNotReady   pod/web-0   network is not ready: container runtime network not ready: NetworkReady=false
    expect: [image.rate-limited, cni.config-missing]
