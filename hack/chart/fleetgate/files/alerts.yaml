groups:
- name: fleetgate
  rules:
  - alert: FleetgateMemberNotReady
    expr: max by (cluster) (fleetgate_member_ready) == 0
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: "fleetgate cannot watch {{ $labels.cluster }}, so changes to its routes are not served."
  - alert: FleetgateMemberHasNoWriter
    expr: max by (cluster) (fleetgate_member_ready) == 1 unless max by (cluster) (fleetgate_member_lease_held) == 1
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: "No replica holds the Lease of {{ $labels.cluster }}. It is suspended, or another hub has it."
  - alert: FleetgatePublishingFails
    expr: max by (cluster) (fleetgate_failing_proxies) > 0
    for: 5m
    labels: {severity: critical}
    annotations:
      summary: "{{ $value }} proxies in {{ $labels.cluster }} are serving an old bundle, or none."
  - alert: FleetgateStatusWritesFail
    expr: sum by (cluster) (rate(fleetgate_status_writes_total{result="error"}[5m])) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "Status in {{ $labels.cluster }} is falling behind what is served."
  - alert: FleetgateObjectsRefused
    expr: max by (cluster) (fleetgate_refused_objects) > 0
    for: 30m
    labels: {severity: info}
    annotations:
      summary: "{{ $value }} objects in {{ $labels.cluster }} are refused; fleetgate status lists the causes."
  - alert: FleetgateWorkspacesFail
    expr: sum(rate(fleetgate_workspace_requests_total{code=~"5.."}[5m])) / sum(rate(fleetgate_workspace_requests_total[5m])) > 0.05
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: More than 5% of tenants' requests fail.
