clusterCollector:
  type: object
  additionalProperties: false
  properties:
    kubeconfig: {type: string, description: 'By default $KUBECONFIG, ~/.kube/config or the pod''s service account.'}
    context: {type: string, description: The kubeconfig's context. By default its current one.}
    labels:
      type: array
      maxItems: 20
      items: {type: string}
      default: [team, app.kubernetes.io/part-of, topology.kubernetes.io/zone]
      description: Labels of nodes and workloads to carry on incidents, for routing.
    namespaces:
      type: object
      additionalProperties: false
      properties:
        include: {type: array, items: {type: string, pattern: '^[a-z0-9*-]{1,63}$'}, description: 'Watch only these. * is a wildcard.'}
        exclude: {type: array, items: {type: string, pattern: '^[a-z0-9*-]{1,63}$'}, description: Leave these out.}
        system:
          type: array
          items: {type: string, pattern: '^[a-z0-9*-]{1,63}$'}
          default: [kube-system, calico-system, kube-flannel, 'openshift-*']
          description: Where the cluster's own components run. Their logs are fetched, and their edits are triggers.
    leaderElection:
      type: object
      additionalProperties: false
      properties:
        enabled: {type: boolean, default: true, description: Whether replicas elect one to watch.}
        lease: {type: string, pattern: '^[a-z0-9][a-z0-9.-]{0,252}$', default: faultline-cluster-collector, description: The Lease's name.}
        namespace: {type: string, pattern: '^[a-z0-9-]{1,63}$', description: The Lease's namespace. By default the pod's or the kubeconfig's.}
nodeCollector:
  type: object
  additionalProperties: false
  properties:
    node: {type: string, pattern: '^[a-z0-9][a-z0-9.-]{0,252}$', description: 'The node''s name in Kubernetes. By default $NODE_NAME, or the host name.'}
    hostRoot: {type: string, default: /, description: 'Where the host''s files are, in a container.'}
    journal: {type: boolean, description: Whether to follow the journal. By default it is followed if the host has one.}
    journalDirectory: {type: string, description: Read the journal files in this folder.}
    units: {type: array, items: {type: string}, description: systemd units to follow besides the known ones.}
    identifiers: {type: array, items: {type: string}, description: Syslog identifiers to follow besides the known ones.}
    files: {type: array, items: {type: string}, description: Log files to follow besides the known ones.}
    cniDirectories: {type: array, items: {type: string}, description: 'Where CNI configs are, in place of the known folders.'}
shipperCollector:
  type: object
  additionalProperties: false
  properties:
    topic: {type: string, pattern: '^[A-Za-z0-9._-]{1,200}$', description: 'A topic of journal entries from Fluent Bit, Vector or the OpenTelemetry collector.'}
    nodeField: {type: string, description: 'The field that holds the node''s name, if the host name is not it.'}
