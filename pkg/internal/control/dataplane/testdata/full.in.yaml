apiVersion: fleetgate.dev/v1alpha1
kind: Dataplane
metadata: {name: default}
spec:
  image: "dwara:1"
  replicas: 3
  resources: {limits: {memory: 1Gi}}
  imagePullSecrets: [{name: registry}]
  env:
  - {name: DWARA_LOG, valueFrom: {configMapKeyRef: {name: dwara, key: log}}}
  - {name: DWARA_REQUEST_BODY_TIMEOUT_MS, value: "5000"}
  - {name: EXTRA, valueFrom: {secretKeyRef: {name: absent, key: extra, optional: true}}}
  agent: {image: "fleetgate:1", args: [--access-log], securityContext: {readOnlyRootFilesystem: false}}
  podSecurityContext: {runAsUser: 1000}
  nodeSelector: {pool: edge}
  tolerations: [{key: edge, operator: Exists}]
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]
  labels: {team: platform}
  service: {annotations: {example.com/tier: premium}, externalTrafficPolicy: Local}
---
{apiVersion: v1, kind: Secret, metadata: {namespace: fleetgate-system, name: registry}, stringData: {.dockerconfigjson: "{}"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: fleetgate-system, name: dwara}, data: {log: dwara=debug, other: unused}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: public}
spec: {controllerName: fleetgate.dev/dwara}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: shop, name: edge}
spec:
  gatewayClassName: public
  addresses: [{value: 192.0.2.7}]
  infrastructure: {labels: {team: shop, fleetgate.dev/proxy: another}, annotations: {example.com/owner: shop}}
  listeners:
  - {name: http, port: 80, protocol: HTTP}
  - {name: no-certificate, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: absent}]}}
  - {name: no-route, port: 5432, protocol: TCP}
  - {name: dns, port: 53, protocol: UDP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: shop, name: cart}
spec: {parentRefs: [{name: edge}], hostnames: [shop.example.com], rules: [{backendRefs: [{name: cart, port: 80}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: UDPRoute
metadata: {namespace: shop, name: dns}
spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: dns, port: 53}]}]}
---
{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: cart}, spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: dns}, spec: {ports: [{port: 53, protocol: UDP}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: shop, name: cart, labels: {kubernetes.io/service-name: cart}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [10.0.0.1]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: shop, name: dns, labels: {kubernetes.io/service-name: dns}}
addressType: IPv4
ports: [{port: 5353, protocol: UDP}]
endpoints: [{addresses: [10.0.0.2]}]
