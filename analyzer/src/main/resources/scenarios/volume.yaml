version: 1
scenarios:
  - name: a volume held elsewhere explains the mount timeout
    input: |
      LAST SEEN   TYPE      REASON               OBJECT         MESSAGE
      5m          Warning   FailedAttachVolume   pod/orders-0   Multi-Attach error for volume "pvc-51c0" Volume is already used by pod(s) orders-old
      30s         Warning   FailedMount          pod/orders-0   Unable to attach or mount volumes: unmounted volumes=[orders], unattached volumes=[orders]: timed out waiting for the condition
    expect: [volume.multi-attach]
  - name: a volume that moves in the end raises nothing
    input: |
      LAST SEEN   TYPE      REASON               OBJECT         MESSAGE
      150s        Warning   FailedAttachVolume   pod/orders-0   Multi-Attach error for volume "pvc-51c0" Volume is already used by pod(s) orders-old
      30s         Warning   FailedMount          pod/orders-0   Unable to attach or mount volumes: unmounted volumes=[orders], unattached volumes=[orders]: timed out waiting for the condition
      10s         Normal    Pulled               pod/orders-0   Container image "orders:3" already present on machine
    expect: []
  - name: an unregistered driver explains the mount timeout
    input: |
      LAST SEEN   TYPE      REASON        OBJECT         MESSAGE
      2m          Warning   FailedMount   pod/orders-0   MountVolume.MountDevice failed for volume "pvc-51c0" : driver name disk.csi.example not found in the list of registered CSI drivers
      30s         Warning   FailedMount   pod/orders-0   Unable to attach or mount volumes: unmounted volumes=[orders], unattached volumes=[orders]: timed out waiting for the condition
    expect: [volume.driver-missing]
  - name: a missing Secret explains the mount timeout
    input: |
      LAST SEEN   TYPE      REASON        OBJECT         MESSAGE
      2m          Warning   FailedMount   pod/orders-0   MountVolume.SetUp failed for volume "orders" : secret "orders-tls" not found
      30s         Warning   FailedMount   pod/orders-0   Unable to attach or mount volumes: unmounted volumes=[orders], unattached volumes=[orders]: timed out waiting for the condition
    expect: [workload.config-missing]
  - name: a mount timeout with nothing deeper is reported
    input: |
      LAST SEEN   TYPE      REASON        OBJECT         MESSAGE
      30s         Warning   FailedMount   pod/orders-0   Unable to attach or mount volumes: unmounted volumes=[orders], unattached volumes=[orders]: timed out waiting for the condition
    expect: [volume.mount-timeout]
  - name: a slow cache at pod start is harmless
    input: |
      LAST SEEN   TYPE      REASON        OBJECT         MESSAGE
      5s          Warning   FailedMount   pod/orders-0   MountVolume.SetUp failed for volume "settings" : failed to sync configmap cache: timed out waiting for the condition
    expect: []
  - name: a pod that waits for its claim is not a scheduling fault
    input: |
      LAST SEEN   TYPE      REASON             OBJECT         MESSAGE
      2m          Warning   FailedScheduling   pod/orders-0   0/3 nodes are available: 1 node(s) had untolerated taint {role: infra}, 2 node(s) didn't find available persistent volumes to bind.
    expect: [volume.claim-unbound]
  - name: a bound claim in the wrong zone is a scheduling fault
    input: |
      LAST SEEN   TYPE      REASON             OBJECT         MESSAGE
      3m          Warning   FailedScheduling   pod/orders-0   0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims.
      2m          Warning   FailedScheduling   pod/orders-0   0/2 nodes are available: 2 node(s) had volume node affinity conflict.
    expect: [scheduling.unsatisfiable]
  - name: a claim that waits for its first pod is healthy
    input: |
      LAST SEEN   TYPE     REASON                 OBJECT                         MESSAGE
      1m          Normal   WaitForFirstConsumer   persistentvolumeclaim/orders   waiting for first consumer to be created before binding
    expect: []
  - name: an orphaned volume is found on its node
    input: |
      Mar 01 10:00:00 worker-1 kubelet[812]: E0301 10:00:00.000000     812 kubelet_volumes.go:263] "There were many similar errors. Turn up verbosity to see them." err="orphaned pod \"0b7e5c1a-52d4-4c39-9d0e-7f3a6b8c1d2e\" found, but failed to rmdir() volume at path /var/lib/kubelet/pods/0b7e5c1a-52d4-4c39-9d0e-7f3a6b8c1d2e/volumes/kubernetes.io~csi/pvc-51c0: directory not empty" numErrs=1
    expect: [volume.orphaned-pod]
    nodes: [worker-1]
  - name: an unwritable volume explains the crash loop
    input: |
      $ kubectl get pods
      NAME       READY   STATUS             RESTARTS   AGE
      orders-0   0/1     CrashLoopBackOff   6          8m
      $ kubectl logs orders-0
      mkdir: cannot create directory '/data/orders': Permission denied
    expect: [volume.permission-denied]
  - name: a pod that fails to mount is no longer waiting for its claim
    input: |
      LAST SEEN   TYPE      REASON             OBJECT         MESSAGE
      10m         Warning   FailedScheduling   pod/orders-0   0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims.
      1m          Warning   FailedMount        pod/orders-0   Unable to attach or mount volumes: unmounted volumes=[orders], unattached volumes=[orders]: timed out waiting for the condition
    expect: [volume.mount-timeout]
  - name: a claim whose volume is gone is not a placement fault
    input: |
      LAST SEEN   TYPE      REASON             OBJECT         MESSAGE
      20s         Warning   FailedScheduling   pod/orders-0   0/3 nodes are available: 3 node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s).
    expect: [volume.claim-unbound]
