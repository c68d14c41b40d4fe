# One tenant's objects, with as many fields as fit together. The property test takes each field to an extreme.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: wild, name: filters}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [filters.wild.example.net]
  rules:
  - name: main
    matches:
    - path: {type: PathPrefix, value: /api}
      headers: [{name: x-version, value: one}]
      queryParams: [{name: page, value: one}]
    filters:
    - {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-set, value: one}], remove: [x-gone]}}
    - {type: ResponseHeaderModifier, responseHeaderModifier: {add: [{name: x-add, value: one}]}}
    - {type: URLRewrite, urlRewrite: {hostname: inner.wild.example.net}}
    backendRefs: [{name: web, port: 80, weight: 1}]
    timeouts: {request: 1s}
    retry: {attempts: 1, backoff: 1s, codes: [503]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: wild, name: numbers}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [numbers.wild.example.net]
  rules:
  - matches: [{path: {type: RegularExpression, value: /a.*}}]
    filters:
    - {type: CORS, cors: {allowOrigins: ["https://example.net"], allowHeaders: [x-one], maxAge: 1}}
    - {type: RequestMirror, requestMirror: {backendRef: {name: web, port: 80}, fraction: {numerator: 1, denominator: 2}}}
    backendRefs: [{name: web, port: 80}]
    sessionPersistence: {sessionName: session, absoluteTimeout: 1s}
  - filters: [{type: RequestRedirect, requestRedirect: {hostname: other.wild.example.net, port: 8080, path: {type: ReplaceFullPath, replaceFullPath: /new}}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {namespace: wild, name: calls}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [calls.wild.example.net]
  rules:
  - matches: [{method: {service: shop.Cart, method: Add}, headers: [{name: x-version, value: one}]}]
    backendRefs: [{name: web, port: 80, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: wild, name: own}
spec:
  gatewayClassName: fleetgate
  allowedListeners: {namespaces: {from: Same}}
  listeners:
  - {name: https, port: 443, protocol: HTTPS, hostname: own.wild.example.net, tls: {certificateRefs: [{name: absent}]}}
  - {name: tls, port: 8443, protocol: TLS, hostname: tls.wild.example.net, tls: {mode: Passthrough}}
  - {name: tcp, port: 5432, protocol: TCP}
  - {name: udp, port: 53, protocol: UDP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: {namespace: wild, name: more}
spec: {parentRef: {name: own}, listeners: [{name: more, port: 8080, protocol: HTTP, hostname: more.wild.example.net}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {namespace: wild, name: fleetgate-digest-to-come}
spec: {parentRefs: [{name: own}], hostnames: [tls.wild.example.net], rules: [{backendRefs: [{name: web, port: 80, weight: 1}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata: {namespace: wild, name: "0"}
spec: {parentRefs: [{name: own}], rules: [{backendRefs: [{name: web, port: 80, weight: 1}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: UDPRoute
metadata: {namespace: wild, name: a.b-c.d}
spec: {parentRefs: [{name: own}], rules: [{backendRefs: [{name: web, port: 80, weight: 1}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {namespace: wild, name: web}
spec:
  targetRefs: [{group: "", kind: Service, name: secure}]
  validation: {hostname: secure.wild.example.net, caCertificateRefs: [{group: "", kind: ConfigMap, name: absent}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ReferenceGrant
metadata: {namespace: wild, name: open}
spec: {from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: shop}], to: [{group: "", kind: Service, name: web}]}
