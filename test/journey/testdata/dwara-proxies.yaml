# The proxies of the last release need dwara's image. The stand-in takes its place.
apiVersion: fleetgate.dev/v1alpha1
kind: Dataplane
metadata: {name: default}
spec:
  image: fleetgate.local/standin:devel
  service: {type: NodePort}
---
apiVersion: fleetgate.dev/v1alpha1
kind: GatewayConfig
metadata: {name: public}
spec:
  clusterSelector: {}
  dataplane: default
  ingressClass: {gateway: infra/web}
