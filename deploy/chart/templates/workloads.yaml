{{- include "faultline.check" . }}
{{- range $key := include "faultline.workloads" . | fromJsonArray }}
{{- $workload := dict "root" $ "key" $key }}
{{- $component := kebabcase $key }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "faultline.metadata" (list $ $component) | nindent 2 }}
data:
  faultline.yaml: |
    {{- include "faultline.config" $workload | nindent 4 }}
---
apiVersion: apps/v1
kind: {{ get (dict "server" "StatefulSet" "nodeCollector" "DaemonSet") $key | default "Deployment" }}
metadata:
  {{- include "faultline.metadata" (list $ $component) | nindent 2 }}
spec:
  {{- if eq $key "server" }}
  replicas: 1
  serviceName: {{ include "faultline.name" $ }}-metrics
  # In order, a pod that is not ready would hold back the update that mends it.
  podManagementPolicy: Parallel
  {{- else if eq $key "nodeCollector" }}
  updateStrategy:
    rollingUpdate: {maxUnavailable: 25%}
  {{- else }}
  replicas: {{ (get $.Values $key).replicas }}
  {{- if (get $.Values $key).hostNetwork }}
  # A new pod could not have the old one's ports.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  {{- end }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "faultline.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
  template:
    {{- include "faultline.pod" $workload | nindent 4 }}
{{- if and $.Values.disruptionBudget.enabled (ne $key "nodeCollector") }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "faultline.metadata" (list $ $component) | nindent 2 }}
spec:
  # A lone pod must not block a drain. Its collectors keep their place while it moves.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "faultline.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
{{- end }}
{{- end }}
{{- with .Values.rules }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "faultline.metadata" (list $ "rules") | nindent 2 }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
