{{- if .Values.workspace.enabled }}
apiVersion: v1
kind: Service
metadata:
  {{- include "fleetgate.metadata" (list . "-workspace" dict) | nindent 2 }}
  {{- with .Values.workspace.service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ .Values.workspace.service.type }}
  # A list's version holds on one replica only. A client that moves to another must list again.
  sessionAffinity: {{ .Values.workspace.service.sessionAffinity }}
  selector:
    {{- include "fleetgate.selector" . | nindent 4 }}
  ports:
  - {name: https, port: {{ .Values.workspace.service.port }}, targetPort: workspace}
{{- with .Values.workspace.tls.issuerRef }}
{{- $host := (include "fleetgate.workspaceURL" $ | urlParse).hostname }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "fleetgate.metadata" (list $ "-workspace" dict) | nindent 2 }}
spec:
  secretName: {{ include "fleetgate.tlsSecret" $ }}
  issuerRef: {{ toJson . }}
  {{ ternary "ipAddresses" "dnsNames" (regexMatch "^[0-9.]+$|:" $host) }}: [{{ quote $host }}]
{{- end }}
{{- end }}
