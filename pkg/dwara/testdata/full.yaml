# Uses every key. The rejection tests each break it in one place.
version: 1
listeners:
  - {name: http, address: 0.0.0.0, port: 80, proxy_protocol: true, http2: {initial_stream_window_size: 1024, initial_connection_window_size: 2048, adaptive_window: true, max_concurrent_streams: 64}}
  - {name: https, address: "[::]", port: 443, protocol: https, tls: {mode: terminate, cert_file: /a.crt, key_file: /a.key, certificates: [{server_names: [a.example], cert_file: /b.crt, key_file: /b.key}], client_ca_file: /clients.crt}}
  - {name: pass, address: 0.0.0.0, port: 444, protocol: https, tls: {mode: passthrough, sni_routes: [{server_names: [b.example], upstream: plain}]}}
  - {name: tcp, address: 0.0.0.0, port: 445, protocol: tcp, l4: {sni_routing: true}, tls: {mode: passthrough, sni_routes: [{server_names: [c.example], upstream: secure}]}}
  - {name: udp, address: 0.0.0.0, port: 53, protocol: udp, l4: {upstream: plain, session_timeout_s: 5, max_sessions: 9}}
admin: {bind: "127.0.0.1:2019", tls: {cert_file: /admin.crt, key_file: /admin.key, client_ca_file: /admins.crt}}
allow_empty_routes: true
trusted_proxies: [127.0.0.1, "fd00::/8"]
routes:
  - name: api
    service: one
    match:
      path: {type: regex, value: '/{0}(?:__){0}^/api(?:/|$)'}
      host: a.example
      methods: [GET]
      headers: {x-env: "yes"}
      query: [{name: q, value: "1"}]
      cookies: [{name: c}]
    action: {type: proxy, rewrite: {type: regex, pattern: '^/api/?', substitution: /v2/}}
    transforms:
      request: {headers: {set: {x-a: "1"}, add: {x-b: "2"}, rename: {x-c: x-d}, remove: [x-e]}, query: {set: {k: v}}}
      response: {headers: {remove: [server]}}
    cors: {allowed_origins: ["https://a.example"], allowed_methods: [PUT], allowed_headers: [x-f], expose_headers: [x-g], allow_credentials: true, max_age_secs: 0}
    mirror: {upstream: secure, percentage: 10, timeout_ms: 100}
    fault_injection: {abort: {percentage: 0, status: 500}, delay: {percentage: 5, fixed_ms: 10}}
    websocket: {origins: [o.example], max_frames_per_sec: 10, idle_timeout_s: 60, max_frame_size_bytes: 512}
    limits: {max_body_bytes: 1, max_header_count: 2, max_header_bytes: 3}
    authorization: {ip_acl: {allow: [10.0.0.0/8], deny: ["::/0"], default: deny}}
    methods: [GET, HEAD]
    policies: [slow]
    plugins: [host]
    priority: 0
  - {name: old, service: one, match: {path: {type: prefix, value: /old}}, action: {type: redirect, status: 301, scheme: https, host: b.example, path: /new}}
  - {name: item, service: two, match: {path: {type: exact, value: "/items/{id}"}}, action: {type: respond, status: 200, body: "", headers: {x-h: "3"}}}
  - {name: files, service: two, match: {path: {type: exact, value: "/files/{*rest}"}}, action: {type: proxy, rewrite: {type: replace_prefix, prefix: /files, replacement: ""}}}
services:
  - {name: one, upstream: plain, policies: [slow], authorization: {ip_acl: {deny: [10.1.1.1]}}}
  - {name: two, split: {targets: [{upstream: plain}, {upstream: secure, weight: 0}]}, sticky: {cookie: session, ttl_s: 60}}
upstreams:
  - name: plain
    endpoints: [{address: 10.0.0.1, port: 8080, weight: 408}, {address: "fd00::1", port: 8080}]
    load_balancer: ip_hash
    hash_on: {type: header, header: x-user}
    timeouts: {connect_ms: 1, read_ms: 2, write_ms: 3, happy_eyeballs_ms: 0}
    retries: {attempts: 2, retry_post: true, backoff_base_ms: 300, backoff_cap_ms: 400, retry_statuses: [], retry_transport: false, budget_percent: 100, buffer_max_bytes: 8, total_deadline_ms: 900}
    health: {window_ms: 1, consecutive_failures: 2, failure_ratio: 0.5, failure_min_volume: 3, eject_ms: 4, half_open_probes: 5}
    active_health: {kind: http, path: /up, interval_ms: 100, timeout_ms: 50, success_threshold: 1, failure_threshold: 2, jitter_ms: 0}
    connection_cap: 10
    max_pending: 20
    slow_start_ms: 30
  - {name: secure, endpoints: [{address: b.example, port: 443}], protocol: http2, trusted_ca_file: /ca.crt, mtls: {client_cert_file: /c.crt, client_key_file: /c.key}}
  - {name: public, endpoints: [{address: c.example, port: 443}], protocol: https, use_system_roots: true, load_balancer: maglev, hash_on: {type: cookie, cookie: id}}
policies:
  - {name: slow, rate_limits: [{selector: [ip], requests_per: {s: 1, minute: 2, hour: 3}, burst: 4}]}
plugins:
  - {name: host, wasm: /host.wasm, phases: [request_headers], config: x, limits: {fuel: 1, memory_mb: 2, timeout_ms: 3}}
