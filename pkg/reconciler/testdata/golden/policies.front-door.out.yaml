--- # gateway/default/edge/http.yaml
listeners:
  - name: "front-door"
    address: "127.0.0.1"
    port: 19100
    protocol: "http"
  - name: "fleetgate/hop-0"
    address: "127.0.0.1"
    port: 19101
    protocol: "http"
  - name: "fleetgate/hop-1"
    address: "127.0.0.1"
    port: 19102
    protocol: "http"
  - name: "fleetgate/hop-2"
    address: "127.0.0.1"
    port: 19103
    protocol: "http"
  - name: "fleetgate/hop-3"
    address: "127.0.0.1"
    port: 19104
    protocol: "http"
  - name: "fleetgate/hop-4"
    address: "127.0.0.1"
    port: 19105
    protocol: "http"
  - name: "fleetgate/hop-5"
    address: "127.0.0.1"
    port: 19106
    protocol: "http"
  - name: "fleetgate/hop-6"
    address: "127.0.0.1"
    port: 19107
    protocol: "http"
  - name: "fleetgate/hop-7"
    address: "127.0.0.1"
    port: 19108
    protocol: "http"
trusted_proxies: ["127.0.0.1"]
routes:
  - name: "HTTPRoute/default/cart/1/1@http/shop.example.com"
    service: "HTTPRoute/default/cart/1"
    match:
      path:
        type: "regex"
        value: "/{0}(?:______________________________________________________){0}^/api(?:/|$)"
      methods: ["GET"]
      headers:
        "x-via-fleetgate-host": "80//shop.example.com"
      query:
        - name: "v"
          value: "2"
    action:
      type: "proxy"
    transforms:
      request:
        headers:
          set:
            "x-via-fleetgate-ip": "hidden"
          rename:
            "x-forwarded-for": "x-via-fleetgate-aside"
            "x-real-ip": "x-via-fleetgate-aside"
            "x-via-fleetgate-for": "x-forwarded-for"
            "x-via-fleetgate-ip": "x-real-ip"
          remove: ["cookie", "x-via-fleetgate-authority", "x-via-fleetgate-host", "x-via-fleetgate-aside"]
      response:
        headers:
          add:
            "vary": "Origin"
    cors:
      allowed_origins: ["https://app.example.com"]
      allowed_methods: ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
      allow_credentials: true
      max_age_secs: 60
    mirror:
      upstream: "default/cart/81#3a9902d4d61cf7ec56fe3b99#mirror"
      percentage: 33
  - name: "HTTPRoute/default/cart/2/1@http/shop.example.com"
    service: "default/cart/80"
    match:
      path:
        type: "regex"
        value: "/{0}(?:___________________________________________________________){0}^/"
      headers:
        "x-via-fleetgate-host": "80//shop.example.com"
    action:
      type: "proxy"
      rewrite:
        type: "replace_prefix"
        prefix: "//"
        replacement: "/"
    transforms:
      request:
        headers:
          rename:
            "x-forwarded-for": "x-via-fleetgate-aside"
            "x-real-ip": "x-via-fleetgate-aside"
            "x-via-fleetgate-for": "x-forwarded-for"
            "x-via-fleetgate-ip": "x-real-ip"
          remove: ["x-via-fleetgate-authority", "x-via-fleetgate-host", "x-via-fleetgate-aside"]
    plugins: ["fleetgate/host"]
  - name: "fleetgate/not-found"
    service: "fleetgate/nowhere"
    match:
      path:
        type: "regex"
        value: "/{0}(?:___________________________________________________________){0}^/"
    action:
      type: "respond"
      status: 404
services:
  - name: "HTTPRoute/default/cart/1"
    split:
      targets:
        - upstream: "default/cart/80#f0552ed680f2411f72c98d09"
          weight: 89992
        - upstream: "default/cart/81#067bc4ffff0d05239b47a6b7"
          weight: 9999
    sticky:
      cookie: "cart"
      ttl_s: 3600
  - name: "default/cart/80"
    upstream: "default/cart/80"
  - name: "fleetgate/nowhere"
    upstream: "fleetgate/nowhere"
upstreams:
  - name: "default/cart/80"
    endpoints:
      - address: "cart.default.svc.cluster.local"
        port: 80
    connection_cap: 16384
    max_pending: 16384
  - name: "default/cart/80#f0552ed680f2411f72c98d09"
    endpoints:
      - address: "cart.default.svc.cluster.local"
        port: 80
    load_balancer: "maglev"
    timeouts:
      read_ms: 2000
    retries:
      attempts: 3
      backoff_base_ms: 400
      backoff_cap_ms: 1600
      retry_statuses: [503]
      budget_percent: 100
      buffer_max_bytes: 65536
      total_deadline_ms: 10000
    connection_cap: 16384
    max_pending: 16384
  - name: "default/cart/81#067bc4ffff0d05239b47a6b7"
    endpoints:
      - address: "cart.default.svc.cluster.local"
        port: 81
    protocol: "h2c"
    load_balancer: "maglev"
    timeouts:
      read_ms: 2000
    retries:
      attempts: 3
      backoff_base_ms: 400
      backoff_cap_ms: 1600
      retry_statuses: [503]
      budget_percent: 100
      buffer_max_bytes: 65536
      total_deadline_ms: 10000
    connection_cap: 16384
    max_pending: 16384
  - name: "default/cart/81#3a9902d4d61cf7ec56fe3b99#mirror"
    endpoints:
      - address: "cart.default.svc.cluster.local"
        port: 81
    protocol: "h2c"
    connection_cap: 16384
    max_pending: 16384
  - name: "fleetgate/nowhere"
    endpoints:
      - address: "127.0.0.1"
        port: 1
plugins:
  - name: "fleetgate/host"
    wasm: "/etc/dwara/plugins/host.wasm"
    phases: ["request_headers"]
