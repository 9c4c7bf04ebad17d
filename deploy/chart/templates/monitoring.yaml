{{- if .Values.monitoring.serviceMonitor }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "faultline.metadata" (list . "") | nindent 2 }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  # The alerts and the dashboard expect job="faultline".
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "faultline.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - {port: health, interval: {{ .Values.monitoring.interval }}}
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "faultline.metadata" (list . "") | nindent 2 }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- .Files.Get "files/alerts.yaml" | trim | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "faultline.metadata" (list . "dashboard") | nindent 2 }}
    grafana_dashboard: '1'
data:
  faultline.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
