{{/* Short enough for every suffix to fit in a DNS label. */}}
{{- define "faultline.name" -}}
{{ contains "faultline" .Release.Name | ternary .Release.Name (printf "%s-faultline" .Release.Name) | replace "." "-" | trunc 40 | trimSuffix "-" }}
{{- end }}

{{- define "faultline.selector" -}}
app.kubernetes.io/name: faultline
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "faultline.labels" -}}
{{ include "faultline.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* Takes the root and a suffix, which may be empty. */}}
{{- define "faultline.metadata" -}}
{{- $root := first . -}}
name: {{ list (include "faultline.name" $root) (last .) | compact | join "-" }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "faultline.labels" $root | nindent 2 }}
{{- end }}

{{/* The keys in values.yaml of the workloads that run, as a JSON list. */}}
{{- define "faultline.workloads" -}}
{{- $keys := .Values.kafka.bootstrapServers | empty | ternary (list "server") list }}
{{- $wanted := list "nodeCollector" }}
{{- if .Values.kafka.bootstrapServers }}
  {{- $wanted = concat $wanted (list "clusterCollector" "analyzer" "history") }}
  {{- if dig "router" "receivers" list .Values.config }}{{ $wanted = append $wanted "router" }}{{ end }}
  {{- if dig "shipperCollector" "topic" "" .Values.config }}{{ $wanted = append $wanted "shipperCollector" }}{{ end }}
{{- end }}
{{- range $wanted }}
  {{- if (get $.Values .).enabled }}{{ $keys = append $keys . }}{{ end }}
{{- end }}
{{- toJson $keys }}
{{- end }}

{{/* The roles of the workload .key, as a JSON list. */}}
{{- define "faultline.roles" -}}
{{- if ne .key "server" }}
  {{- list (kebabcase .key) | toJson }}
{{- else }}
  {{- $roles := list "analyzer" "cluster-collector" "history" }}
  {{- dig "router" "receivers" list .root.Values.config | empty | ternary $roles (append $roles "router") | toJson }}
{{- end }}
{{- end }}

{{/* Takes the root and a role. Gives the key of the workload that runs it, or nothing. */}}
{{- define "faultline.hostOf" -}}
{{- $root := first . }}
{{- range include "faultline.workloads" $root | fromJsonArray }}
  {{- if include "faultline.roles" (dict "root" $root "key" .) | fromJsonArray | has (last $) }}{{ . }}{{ end }}
{{- end }}
{{- end }}

{{- define "faultline.systemNamespaces" -}}
{{- $names := .Values.clusterCollector.systemNamespaces }}
{{- range .Values.clusterCollector.optionalSystemNamespaces }}
  {{- if lookup "v1" "Namespace" "" . }}{{ $names = append $names . }}{{ end }}
{{- end }}
{{- uniq $names | toJson }}
{{- end }}

{{- define "faultline.tokenSecret" -}}
{{ .Values.history.tokenSecret | default (printf "%s-history" (include "faultline.name" .)) }}
{{- end }}
