{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "faultline.metadata" (list . "") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "faultline.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  {{- $rules := list }}
  {{- /* A rule with no peers would admit everyone. */}}
  {{- range $port, $peers := dict "health" .Values.networkPolicy.metricsFrom "page" .Values.networkPolicy.pageFrom }}
    {{- if $peers }}{{ $rules = append $rules (dict "ports" (list (dict "port" $port)) "from" $peers) }}{{ end }}
  {{- end }}
  {{- /* Collectors come from the nodes' addresses, which no selector matches. */}}
  {{- if not .Values.kafka.bootstrapServers }}{{ $rules = append $rules (dict "ports" (list (dict "port" "broker"))) }}{{ end }}
  ingress:
    {{- toYaml $rules | nindent 4 }}
{{- end }}
