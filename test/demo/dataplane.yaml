apiVersion: fleetgate.dev/v1alpha1
kind: Dataplane                # without an image: the built-in engine
metadata: {name: default}
spec: {replicas: 1}
---
apiVersion: fleetgate.dev/v1alpha1
kind: GatewayConfig            # makes the class "public" in every member
metadata: {name: public}
spec:
  clusterSelector: {}
  dataplane: default
  ingressClass: {gateway: hello/edge}
