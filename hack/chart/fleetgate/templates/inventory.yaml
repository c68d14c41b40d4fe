{{- $inventory := .Values.inventory }}
{{- if or $inventory.clusterAPI.enabled $inventory.clusterProfile.enabled }}
{{- if not $inventory.namespaces }}{{ fail "inventory.namespaces must name the namespaces to read, or be [\"*\"]" }}{{ end }}
{{ include "fleetgate.grant" (list . "-inventory-members" "") }}
rules:
- apiGroups: [fleetgate.dev]
  resources: [memberclusters]
  verbs: [create, update, delete]

{{ include "fleetgate.grant" (list . "-inventory-members" "fleetgate-system") }}
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [create, delete]

{{- range $inventory.namespaces }}
{{ include "fleetgate.grant" (list $ "-inventory" (ternary "" . (eq . "*"))) }}
rules:
- apiGroups: [events.k8s.io]
  resources: [events]
  verbs: [create, patch]
{{- if $inventory.clusterAPI.enabled }}
- apiGroups: [""]
  resources: [secrets]
  verbs: [list, watch]
{{- end }}
{{- if $inventory.clusterProfile.enabled }}
- apiGroups: [multicluster.x-k8s.io]
  resources: [clusterprofiles]
  verbs: [list, watch]
{{- end }}
{{- end }}
{{- end }}
