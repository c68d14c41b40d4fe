apiVersion: v1
kind: Service
metadata:
  {{- include "fleetgate.metadata" (list . "-metrics" (dict "app.kubernetes.io/component" "metrics")) | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "fleetgate.selector" . | nindent 4 }}
  ports:
  - {name: metrics, port: 8080, targetPort: metrics}
{{- with .Values.monitoring }}
{{- if .serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "fleetgate.metadata" (list $ "" .serviceMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "fleetgate.selector" $ | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
  # honorLabels keeps our cluster label, which names a member, from a target label that names the hub.
  - {port: metrics, interval: {{ .serviceMonitor.interval }}, honorLabels: true}
{{- end }}
{{- if .alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "fleetgate.metadata" (list $ "" .alerts.labels) | nindent 2 }}
spec:
  {{- $.Files.Get "files/alerts.yaml" | trim | nindent 2 }}
{{- end }}
{{- if .dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "fleetgate.metadata" (list $ "-dashboard" .dashboard.labels) | nindent 2 }}
data:
  fleetgate.json: |
    {{- $.Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
{{- end }}
