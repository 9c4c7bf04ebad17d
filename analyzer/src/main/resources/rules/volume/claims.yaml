version: 1
fragments:
  claimUnbound: 'unbound (?:immediate )?PersistentVolumeClaims|PersistentVolumeClaim is not bound|find available persistent volumes to bind|VolumeBindingNoMatch|binding volumes: |Failed to bind volumes|persistentvolumeclaims? \\*"[^"]+" (?:not found|is being deleted)|did not have enough free storage|bound to non-existent (?:persistentvolume|pv)'
causes:
  - id: volume.claim-unbound
    title: A volume claim has no volume
    scope: workload
    meaning: No volume matches the claim and none is being provisioned, so the pods that use it cannot be scheduled.
    hold: 3m
    quiet: 30m
    clearedBy: [bound, scheduled]
    explainedBy:
      # Only a bound volume can be in the wrong zone, so the wait for it is over.
      - {causes: [scheduling.unsatisfiable], reach: workload, whenCause: {constraint: volume}}
      - {causes: [control-plane.etcd-*], reach: cluster}
      - {causes: [cni.*, proxy.*], reach: candidates, when: {text: 'external provisioner|timed out|deadline exceeded'}}
    triggers: [workload-rolled-out, cluster-upgraded]
    confirm:
      - text: Read the events of the pending claims.
        run: kubectl -n ${namespace} describe pvc
      - text: Check that the storage class exists, and that one is the default.
        run: kubectl get storageclass
    fix:
      - text: Check that the controller of ${provisioner} is installed and running, and read its log.
        when: {provisioner: '.'}
      - text: Mend what the claim's events report, such as the provisioner's credentials or capacity. Without a provisioner, create a volume of the same class, size and access mode.
rules:
  - id: volume-pod-waits-for-claim
    proves: volume.claim-unbound
    priority: -3
    contains: [PersistentVolumeClaim, persistent volumes to bind, VolumeBindingNoMatch, 'binding volumes: ', Failed to bind volumes, enough free storage, bound to non-existent]
    match: ['{{claimUnbound}}', '{{unscheduled}}|pod has unbound|is not bound|VolumeBinding|node\(s\)']
    unless: 'the object has been modified|pod does not exist any more|pod \S+ not found'
    samples:
      match:
        - 'FailedScheduling 0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims.'
        - 'FailedScheduling running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded'
        - 'FailedScheduling persistentvolumeclaim "orders" not found'
        - "FailedScheduling 0/3 nodes are available: 1 node(s) had taint {role: infra}, 2 node(s) didn't find available persistent volumes to bind."
        - 'FailedScheduling 0/3 nodes are available: 3 node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s).'
        - 'FailedScheduling 0/3 nodes are available: persistentvolumeclaim "orders" is being deleted.'
      miss: ['Error from server (NotFound): persistentvolumeclaims "orders" not found']
  # The scheduler looks at nodes only once the pod's claims are bound.
  - id: volume-scheduler-got-past-claims
    passes: [bound]
    from: [event, state]
    contains: [nodes are available]
    match: 'available: \d+ (?:node\(s\)|Insufficient|Too many)'
    unless: '{{claimUnbound}}'
    samples:
      match: ['FailedScheduling 0/2 nodes are available: 2 node(s) had volume node affinity conflict.']
      miss: ['FailedScheduling 0/2 nodes are available: 2 pod has unbound immediate PersistentVolumeClaims.']
  - id: volume-provisioning-failed
    proves: volume.claim-unbound
    priority: 5
    contains: [ProvisioningFailed, failed to provision volume, no persistent volumes available for this claim, VolumeMismatch, ClaimLost, 'PersistentVolumeClaim status=Lost', no volume plugin matched, already bound to a different claim, ClaimMisbound, Cannot bind to requested volume]
    match: 'ProvisioningFailed |failed to provision volume|no persistent volumes available|^VolumeMismatch|^ClaimLost|status=Lost|already bound to a different claim|^ClaimMisbound|Cannot bind to requested volume'
    unless: 'the object has been modified|Machine|cluster provisioning'
    samples:
      match:
        - 'ProvisioningFailed storageclass.storage.k8s.io "fast" not found'
        - 'FailedBinding no persistent volumes available for this claim and no storage class is set'
        - 'error syncing claim "51c0": failed to provision volume with StorageClass "fast": rpc error: code = ResourceExhausted'
        - 'FailedBinding volume "orders" already bound to a different claim.'
      miss: ['ProvisioningSucceeded Successfully provisioned volume pvc-51c0']
  - id: volume-provisioner-silent
    proves: volume.claim-unbound
    threshold: 5
    contains: [waiting for a volume to be created, expecting that a volume for the claim]
    extract: 'external provisioner \W(?P<provisioner>[\w./-]+)'
    samples:
      match: ["ExternalProvisioning Waiting for a volume to be created either by the external provisioner 'disk.csi.example' or manually by the system administrator."]
      miss: ['WaitForFirstConsumer waiting for first consumer to be created before binding']
