{{/* Leaves room for the longest suffix. */}}
{{- define "fleetgate.name" -}}
{{- ternary .Release.Name (printf "%s-fleetgate" .Release.Name) (contains "fleetgate" .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "fleetgate.selector" -}}
app.kubernetes.io/name: fleetgate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "fleetgate.labels" -}}
{{ include "fleetgate.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | replace "+" "_" | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The metadata of an object in the release's namespace. Takes the context, a suffix and further labels. */}}
{{- define "fleetgate.metadata" -}}
{{- $root := index . 0 -}}
name: {{ include "fleetgate.name" $root }}{{ index . 1 }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "fleetgate.labels" $root | nindent 2 }}
  {{- with index . 2 }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end }}

{{- define "fleetgate.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end -}}
{{- end }}

{{/* Not empty if the image's name may stand for another program than at the last upgrade. */}}
{{- define "fleetgate.mutableImage" -}}
{{- if regexMatch ":(devel|latest)$" (include "fleetgate.image" .) }}true{{ end -}}
{{- end }}

{{/* No registry serves fleetgate.local. Loading an image into a node moves the tag there. */}}
{{- define "fleetgate.pullPolicy" -}}
{{- $pull := and (include "fleetgate.mutableImage" .) (not (hasPrefix "fleetgate.local/" .Values.image.repository)) -}}
{{- .Values.image.pullPolicy | default (ternary "IfNotPresent" "Always" (empty $pull)) -}}
{{- end }}

{{/* Also true if the value is missing, as after an upgrade with --reuse-values. */}}
{{- define "fleetgate.appliesCRDs" -}}
{{- if dig "apply" true (.Values.crds | default dict) }}true{{ end -}}
{{- end }}

{{- define "fleetgate.containerSecurity" -}}
{allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
{{- end }}

{{- define "fleetgate.workspaceURL" -}}
{{- $service := printf "https://%s-workspace.%s.svc:%v" (include "fleetgate.name" .) .Release.Namespace .Values.workspace.service.port -}}
{{- .Values.workspace.url | default $service -}}
{{- end }}

{{/* The Secret with the workspace's certificate; empty if fleetgate issues that itself. */}}
{{- define "fleetgate.tlsSecret" -}}
{{- with .Values.workspace -}}
{{- if and .enabled (or .tls.secretName .tls.issuerRef) -}}
{{ .tls.secretName | default (printf "%s-workspace-tls" (include "fleetgate.name" $)) }}
{{- end -}}
{{- end -}}
{{- end }}

{{/*
A role and its binding to our ServiceAccount, up to the role's rules. Takes the context, a suffix, a namespace, which is
empty for a ClusterRole, and optionally "keep", for a pair that outlasts the release.
*/}}
{{- define "fleetgate.grant" -}}
{{- $root := index . 0 }}
{{- $namespace := index . 2 }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
{{- range list (printf "%sBinding" $kind) $kind }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ . }}
metadata:
  name: {{ include "fleetgate.name" $root }}{{ index $ 1 }}
  {{- with $namespace }}
  namespace: {{ . }}
  {{- end }}
  labels:
    {{- include "fleetgate.labels" $root | nindent 4 }}
  {{- if has "keep" (slice $ 3) }}
  annotations: {helm.sh/resource-policy: keep}
  {{- end }}
{{- if ne . $kind }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ include "fleetgate.name" $root }}{{ index $ 1 }}}
subjects:
- {kind: ServiceAccount, namespace: {{ $root.Release.Namespace | quote }}, name: {{ include "fleetgate.name" $root }}}
{{- end }}
{{- end }}
{{- end }}
