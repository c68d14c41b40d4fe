# For the hub: every member gets the class "public", and a proxy for each Gateway of that class.
apiVersion: fleetgate.dev/v1alpha1
kind: GatewayConfig
metadata:
  name: public
spec:
  clusterSelector: {}
  dataplane: default
  ingressClass: {gateway: infra/web}
---
# Without an image, the proxies run fleetgate's built-in engine.
apiVersion: fleetgate.dev/v1alpha1
kind: Dataplane
metadata:
  name: default
spec:
  service: {type: NodePort} # kind has no load balancers
  drainDelay: 10s # time for kube-proxy to stop using a pod, also on a busy laptop
