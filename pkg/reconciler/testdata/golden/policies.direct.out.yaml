--- # gateway/default/edge/80.yaml
listeners:
  - name: "port-80"
    address: "0.0.0.0"
    port: 80
    protocol: "http"
routes:
  - name: "HTTPRoute/default/cart/1/1@http/shop.example.com"
    service: "HTTPRoute/default/cart/1"
    match:
      path:
        type: "regex"
        value: "/{0}(?:______________________________________________________){0}^/api(?:/|$)"
      host: "shop.example.com"
      methods: ["GET"]
      query:
        - name: "v"
          value: "2"
    action:
      type: "proxy"
    transforms:
      request:
        headers:
          set:
            "x-forwarded-host": "shop.example.com"
            "x-forwarded-port": "80"
            "x-forwarded-proto": "http"
            "x-real-ip": "hidden"
          remove: ["cookie", "forwarded"]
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
      host: "shop.example.com"
    action:
      type: "proxy"
    transforms:
      request:
        headers:
          set:
            "x-forwarded-host": "shop.example.com"
            "x-forwarded-port": "80"
            "x-forwarded-proto": "http"
          remove: ["forwarded"]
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
