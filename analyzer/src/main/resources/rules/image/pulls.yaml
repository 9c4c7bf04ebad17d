version: 1
fragments:
  imagePull: 'pull(?:ing)? (?:and unpack )?image|PullImage|ErrImagePull|image ?pull|trying to pull|pull access denied|failed to resolve (?:reference|image)|pinging (?:container|docker) registry|initializing source docker|reading manifest|no available registry endpoint|failed to fetch (?:oauth|anonymous) token|httpRead\w*Seeker|Error response from daemon: (?:Get|Head|manifest|toomanyrequests|unauthorized|denied|repository|received unexpected)|/v2/\S+/(?:manifests|blobs)/'
  imageName: '(?:image|PullImage|reference)[ =]\\*"(?P<image>[^"\\ ]+)'
symptoms:
  - id: image-pull-failed
    title: Images cannot be pulled
    scope: workload
    clearedBy: [image, image-pulled]
    explainedBy:
      - {causes: [image.*], reach: workload}
      - {causes: [runtime.*, node.disk-pressure, node.filesystem-readonly, node.clock-skew], reach: node}
rules:
  - id: image-pull-backoff
    proves: image-pull-failed
    priority: -20
    contains: [ErrImagePull, ImagePullBackOff, Back-off pulling image, Failed to pull image, ImageInspectError, RegistryUnavailable, PullImage from image service failed]
    extract: '{{imageName}}'
    samples:
      match: ['BackOff Back-off pulling image "shop:9"', 'Pod status=Init:ErrImagePull ready=0/1 restarts=0', 'Failed Failed to pull image "shop:9": pull QPS exceeded']
      miss: ['Pulling Pulling image "shop:9"']
  - id: image-pulled
    passes: [image-pulled]
    from: event
    contains: [Successfully pulled image]
    samples:
      match: ['Pulled Successfully pulled image "shop:9" in 2.1s']
      miss: ['Pulled Container image "proxy:2" already present on machine']
