apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: ours}
spec: {controllerName: fleetgate.dev/dwara}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: ours
  listeners: [{name: http, port: 80, protocol: HTTP}]
---
apiVersion: v1
kind: Service
metadata: {name: cart}
spec:
  ports: [{name: http, port: 80}, {name: h2c, port: 81, appProtocol: kubernetes.io/h2c}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: cart}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
  - matches: [{path: {value: /api}, method: GET, queryParams: [{name: v, value: "2"}]}]
    filters:
    - {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: X-Real-IP, value: hidden}], remove: [Cookie]}}
    - {type: ResponseHeaderModifier, responseHeaderModifier: {add: [{name: Vary, value: Origin}]}}
    - {type: RequestMirror, requestMirror: {backendRef: {name: cart, port: 81}, fraction: {numerator: 1, denominator: 3}}}
    - {type: CORS, cors: {allowOrigins: ["https://app.example.com"], allowMethods: ["*"], allowCredentials: true, maxAge: 60}}
    timeouts: {request: 10s, backendRequest: 2s}
    retry: {attempts: 3, codes: [503], backoff: 400ms}
    sessionPersistence: {sessionName: cart, absoluteTimeout: 1h}
    backendRefs: [{name: cart, port: 80, weight: 900000}, {name: cart, port: 81, weight: 100000}]
  - backendRefs: [{name: cart, port: 80}]
