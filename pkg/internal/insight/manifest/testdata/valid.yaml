apiVersion: v1
kind: Namespace
metadata: {name: shop, namespace: ignored, labels: {team: shop}}
---
apiVersion: v1
kind: Service
metadata: {name: cart}
spec:
  clusterIP: None
  ports:
  - {name: http, port: 80, appProtocol: kubernetes.io/h2c}
  - {name: dns, port: 80, protocol: UDP, targetPort: dns}
---
apiVersion: v1
kind: Service
metadata: {name: outside}
spec: {type: ExternalName, externalName: example.com.}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: cart-1, labels: {kubernetes.io/service-name: cart}}
addressType: IPv4
endpoints: [{addresses: [10.1.0.1]}]
ports: [{port: 8080}]
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
data: {a: YQ==, b: YQ==}
stringData: {b: text}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: ca}
data: {ca.crt: text}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: web}
spec: {controller: fleetgate.dev/dwara, parameters: {kind: A, name: a}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: cart}
spec:
  ingressClassName: web
  tls: [{hosts: ["*.example.com"], secretName: tls}]
  defaultBackend: {resource: {kind: Bucket, name: a}}
  rules:
  - host: "*.example.com"
    http:
      paths:
      - {path: /a, pathType: Prefix, backend: {service: {name: cart, port: {name: http}}}}
      - {pathType: ImplementationSpecific, backend: {service: {name: cart, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: Gateway
metadata: {name: web}
spec:
  gatewayClassName: web
  listeners: [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: tls}]}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: cart}
spec:
  parentRefs: [{name: web}]
  rules:
  - matches: [{headers: [{name: a, value: b}]}]
    filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]
  - backendRefs: [{name: cart, port: 80}]
---
apiVersion: fleetgate.dev/v1alpha1
kind: Tenant
metadata: {name: shop}
spec: {hostnames: [example.com]}
