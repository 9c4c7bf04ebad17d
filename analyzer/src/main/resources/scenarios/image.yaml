version: 1
scenarios:
  - name: an unknown tag explains the back-off
    input: |
      LAST SEEN   TYPE      REASON    OBJECT                     MESSAGE
      2m          Warning   Failed    pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": rpc error: code = NotFound desc = registry.example/shop:9: not found
      20s         Warning   BackOff   pod/web-5d8f7b9c6d-x2x4k   Back-off pulling image "registry.example/shop:9"
    expect: [image.not-found]
    symptoms: [image-pull-failed]
  - name: an anonymous retry does not hide an unknown tag
    input: |
      LAST SEEN   TYPE      REASON   OBJECT                     MESSAGE
      2m          Warning   Failed   pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": [rpc error: code = NotFound desc = registry.example/shop:9: not found, failed to fetch anonymous token: 401 Unauthorized]
    expect: [image.not-found]
  - name: refused credentials are found
    input: |
      LAST SEEN   TYPE      REASON    OBJECT                     MESSAGE
      2m          Warning   Failed    pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": failed to authorize: failed to fetch oauth token: unexpected status: 401 Unauthorized
      20s         Warning   BackOff   pod/web-5d8f7b9c6d-x2x4k   Back-off pulling image "registry.example/shop:9"
    expect: [image.auth-denied]
  - name: a token request that times out is not a refusal
    input: |
      LAST SEEN   TYPE      REASON   OBJECT                     MESSAGE
      2m          Warning   Failed   pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": failed to authorize: failed to fetch anonymous token: Get "https://auth.example/token": net/http: TLS handshake timeout
    expect: [image.registry-unreachable]
  - name: throttling explains a timeout of the same pull
    input: |
      LAST SEEN   TYPE      REASON   OBJECT                     MESSAGE
      3m          Warning   Failed   pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": failed to do request: Head "https://registry.example/v2/shop/manifests/9": dial tcp 192.0.2.8:443: i/o timeout
      2m          Warning   Failed   pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": 429 Too Many Requests
    expect: [image.rate-limited]
  - name: two workloads with different pull faults stay apart
    input: |
      LAST SEEN   TYPE      REASON   OBJECT                     MESSAGE
      2m          Warning   Failed   pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": failed to do request: Head "https://registry.example/v2/shop/manifests/9": dial tcp 192.0.2.8:443: i/o timeout
      1m          Warning   Failed   pod/orders-0               Failed to pull image "orders:3": manifest unknown
    expect: [image.registry-unreachable, image.not-found]
  - name: a later pull clears a failed one
    input: |
      LAST SEEN   TYPE      REASON   OBJECT                     MESSAGE
      2m          Warning   Failed   pod/web-5d8f7b9c6d-x2x4k   Failed to pull image "registry.example/shop:9": failed to do request: Head "https://registry.example/v2/shop/manifests/9": dial tcp 192.0.2.8:443: i/o timeout
      1m          Normal    Pulled   pod/web-5d8f7b9c6d-x2x4k   Successfully pulled image "registry.example/shop:9" in 2.1s
    expect: []
