apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: web}
spec: {controllerName: fleetgate.dev/dwara}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: web}
spec:
  gatewayClassName: web
  listeners:
  - {name: http, port: 80, protocol: HTTP}
  - {name: db, port: 5432, protocol: TCP}
  - {name: vault, port: 8443, protocol: TLS, tls: {mode: Passthrough}}
---
apiVersion: v1
kind: Service
metadata: {name: app}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: app, labels: {kubernetes.io/service-name: app}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [10.1.0.1]}, {addresses: [10.1.0.2]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRouteList
items:
- metadata: {name: main, creationTimestamp: "2026-01-01T00:00:00Z"}
  spec:
    parentRefs: &web [{name: web}]
    hostnames: [a.example.com]
    rules:
    - &canary
      matches: [{path: {value: /cart}, headers: [{name: X-Canary, value: "yes"}]}]
      backendRefs: &app [{name: app, port: 80}]
    - matches: [{path: {value: /cart}, queryParams: [{name: v, value: "2"}]}]
      backendRefs: [{name: app, port: 80, weight: 3}, {name: gone, port: 80}]
    - backendRefs: *app
      filters:
      - {type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /v2}}}
      - {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Env, value: prod}], remove: [Cookie]}}
      - {type: ResponseHeaderModifier, responseHeaderModifier: {set: [{name: Cache-Control, value: no-store}]}}
    - matches: [{path: {value: /cart}, method: POST}]
      backendRefs: *app
    - matches: [{path: {type: Exact, value: /old}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 301}}]
- metadata: {name: newer}
  spec: {parentRefs: *web, hostnames: [a.example.com], rules: [*canary]}
- metadata: {name: any-host}
  spec: {parentRefs: *web, rules: [*canary]}
- metadata: {name: elsewhere}
  spec: {parentRefs: *web, hostnames: [b.example.com], rules: [{backendRefs: *app}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata: {name: db}
spec:
  parentRefs: [{name: web, sectionName: db}]
  rules: [{backendRefs: [{name: app, port: 80}, {name: gone, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: vault}
spec:
  parentRefs: [{name: web, sectionName: vault}]
  hostnames: [vault.example.com]
  rules: [{backendRefs: [{name: app, port: 80}]}]
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: web}
spec: {controller: fleetgate.dev/dwara}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  annotations: {nginx.ingress.kubernetes.io/allowlist-source-range: 10.0.0.0/8}
spec:
  ingressClassName: web
  rules:
  - host: admin.example.com
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}]}
