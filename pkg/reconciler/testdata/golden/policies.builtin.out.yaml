--- # gateway/default/edge/builtin.yaml
endpoints/default/cart/80/tcp:
  endpoints:
    addresses:
    - host: cart.default.svc.cluster.local
      port: 80
endpoints/default/cart/81/tcp:
  endpoints:
    addresses:
    - host: cart.default.svc.cluster.local
      port: 81
listeners:
  listeners:
    builtin: true
    frontDoor: true
    generation: 1
    items:
    - name: http
      port: 80
      protocol: HTTP
route/HTTPRoute/default/cart:
  route:
    rank: 0new default/cart
    source:
      kind: HTTPRoute
      name: cart
      namespace: default
    table:
    - attemptTimeout: 2000000000
      backends:
      - endpoints: endpoints/default/cart/80/tcp
        weight: 900000
      - endpoints: endpoints/default/cart/81/tcp
        http2: true
        weight: 100000
      filters:
        cors:
          credentials: true
          maxAgeSeconds: 60
          methods:
          - '*'
          origins:
          - https://app.example.com
        mirrors:
        - endpoints: endpoints/default/cart/81/tcp
          http2: true
          percent: 33.333333333333336
        request:
          remove:
          - cookie
          set:
          - name: x-real-ip
            value: hidden
        response:
          add:
          - name: vary
            value: Origin
      matches:
      - method: GET
        path:
          type: Prefix
          value: /api
        query:
        - name: v
          value: "2"
      number: 1
      requestTimeout: 10000000000
      retry:
        attempts: 3
        backoff: 400000000
        statuses:
        - 503
      scopes:
      - hostname: shop.example.com
        listener: http
      session:
        lifetime: 3600000000000
        name: cart
    - backends:
      - endpoints: endpoints/default/cart/80/tcp
        weight: 1
      matches:
      - path:
          type: Prefix
          value: /
      number: 2
      scopes:
      - hostname: shop.example.com
        listener: http
