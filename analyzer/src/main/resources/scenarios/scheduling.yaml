version: 1
scenarios:
  - name: full nodes outweigh the taints of the others
    input: |
      LAST SEEN   TYPE      REASON             OBJECT                     MESSAGE
      2m          Warning   FailedScheduling   pod/web-5d8f7b9c6d-x2x4k   0/9 nodes are available: 7 node(s) had untolerated taint {role: batch}, 2 Insufficient cpu.
    expect: [scheduling.insufficient-resources]
  - name: a selector that fits no node is found
    input: |
      LAST SEEN   TYPE      REASON             OBJECT                     MESSAGE
      2m          Warning   FailedScheduling   pod/web-5d8f7b9c6d-x2x4k   0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector.
    expect: [scheduling.unsatisfiable]
  - name: being scheduled clears the wait for a new node
    input: |
      LAST SEEN   TYPE      REASON             OBJECT                     MESSAGE
      3m          Warning   FailedScheduling   pod/web-5d8f7b9c6d-x2x4k   0/2 nodes are available: 2 Insufficient memory.
      2m          Warning   FailedScheduling   pod/web-5d8f7b9c6d-x2x4k   0/3 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }, 2 Insufficient memory.
      1m          Normal    Scheduled          pod/web-5d8f7b9c6d-x2x4k   Successfully assigned shop/web-5d8f7b9c6d-x2x4k to worker-3
    expect: []
  - name: a node without a network explains its taint
    input: |
      LAST SEEN   TYPE      REASON             OBJECT                     MESSAGE
      2m          Warning   FailedScheduling   pod/web-5d8f7b9c6d-x2x4k   0/1 nodes are available: 1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }.
      10s         Warning   NetworkNotReady    pod/agent-k4w9z            network is not ready: NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized
    expect: [cni.config-missing]
  - name: a node without a network does not explain a wrong selector
    input: |
      LAST SEEN   TYPE      REASON             OBJECT                     MESSAGE
      2m          Warning   FailedScheduling   pod/web-5d8f7b9c6d-x2x4k   0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector.
      10s         Warning   NetworkNotReady    pod/agent-k4w9z            network is not ready: NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized
    expect: [cni.config-missing, scheduling.unsatisfiable]
  - name: a used-up quota is found
    input: |
      LAST SEEN   TYPE      REASON         OBJECT                      MESSAGE
      1m          Warning   FailedCreate   replicaset/web-5d8f7b9c6d   Error creating: pods "web-5d8f7b9c6d-x2x4k" is forbidden: exceeded quota: team, requested: pods=1, used: pods=10, limited: pods=10
    expect: [scheduling.quota-exceeded]
  - name: a created pod clears a quota refusal
    input: |
      LAST SEEN   TYPE      REASON             OBJECT                      MESSAGE
      2m          Warning   FailedCreate       replicaset/web-5d8f7b9c6d   Error creating: pods "web-5d8f7b9c6d-x2x4k" is forbidden: exceeded quota: team, requested: pods=1, used: pods=10, limited: pods=10
      1m          Normal    SuccessfulCreate   replicaset/web-5d8f7b9c6d   Created pod: web-5d8f7b9c6d-k4w9z
    expect: []
