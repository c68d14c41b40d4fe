apiVersion: fleetgate.dev/v1alpha1
kind: Dataplane
metadata: {name: default}
spec: {image: "dwara:1"}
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
  listeners: [{name: http, port: 80, protocol: HTTP}]
