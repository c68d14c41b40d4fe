image:
  # No registry holds the image: build it with `make image`. Members pull it too, for the agent beside each dwara.
  repository: fleetgate.local/fleetgate
  # Defaults to the chart's appVersion.
  tag: ""
  # As sha256:..., takes the place of the tag.
  digest: ""
  # Defaults to Always for the tags devel and latest in a registry, and otherwise to IfNotPresent.
  pullPolicy: ""
imagePullSecrets: []

crds:
  # Each pod brings the hub's CRDs up to its release as it starts. Without this, run `fleetgate apply-crds` yourself.
  apply: true

replicas: 2

# Makes this cluster a member of its own hub. fleetgate then gets, here, the rights that `fleetgate join` grants.
localMember:
  enabled: false
  name: local
  labels: {}

# Makes members of the clusters that other systems list on the hub. Whoever can write those objects can add members.
inventory:
  # The namespaces to read, or ["*"].
  namespaces: []
  clusterAPI: {enabled: false, selector: ""}
  # providerFile is a path in the pod, which also needs the plugins that the file names.
  clusterProfile: {enabled: false, selector: "", providerFile: ""}

controllerName: fleetgate.dev/dwara
ingressClass: fleetgate
log:
  format: json
  verbosity: 0
# Further flags of `fleetgate serve`.
extraArgs: []

workspace:
  enabled: true
  # Where tenants reach the Service, as https://HOST[:PORT]. Defaults to the Service's name in the cluster.
  url: ""
  service:
    type: ClusterIP
    port: 443
    # Some load balancers refuse a Service with ClientIP; give those None.
    sessionAffinity: ClientIP
    annotations: {}
  # By default the certificate comes from a CA that fleetgate keeps in the Secret fleetgate-workspace-ca.
  tls:
    # A kubernetes.io/tls Secret to use instead.
    secretName: ""
    # A cert-manager issuer, as {kind: ClusterIssuer, name: NAME}, to ask instead.
    issuerRef: {}
    # The key of that Secret with the CA for tenants' kubeconfigs, such as ca.crt. Empty means the system's roots.
    caKey: ""

monitoring:
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's sidecar.
  dashboard:
    enabled: false
    labels: {grafana_dashboard: "1"}

podDisruptionBudget:
  enabled: true
serviceAccount:
  annotations: {}

resources:
  requests: {cpu: 100m, memory: 128Mi}
# On OpenShift, set runAsUser and runAsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
env: []
# These can copy a credential plugin, such as aws-iam-authenticator, into one of the volumes.
initContainers: []
volumes: []
volumeMounts: []
