# The platform team's part: a class that fleetgate serves, and a Gateway that routes of any namespace may use.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: fleetgate
spec:
  controllerName: fleetgate.dev/dwara
---
apiVersion: v1
kind: Namespace
metadata:
  name: infra
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: web
  namespace: infra
spec:
  gatewayClassName: fleetgate
  addresses:
  - value: 192.0.2.10
  listeners:
  - name: http
    port: 80
    protocol: HTTP
    allowedRoutes:
      namespaces:
        from: All
