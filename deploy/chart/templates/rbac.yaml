{{- $name := include "faultline.name" . }}
{{- $global := printf "%s-%s" $name .Release.Namespace -}}
# For the roles that never call the API server.
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "faultline.metadata" (list . "no-api") | nindent 2 }}
automountServiceAccountToken: false
{{- with include "faultline.hostOf" (list . "cluster-collector") }}
{{- $system := include "faultline.systemNamespaces" $ | fromJsonArray }}
{{- $subject := dict "kind" "ServiceAccount" "name" $name "namespace" $.Release.Namespace }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "faultline.metadata" (list $ "") | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $global }}
  labels:
    {{- include "faultline.labels" $ | nindent 4 }}
rules:
  - {apiGroups: [''], resources: [events, nodes, pods, serviceaccounts], verbs: [list, watch]}
  - {apiGroups: [apps], resources: [daemonsets, deployments], verbs: [list, watch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings, clusterrolebindings], verbs: [list, watch]}
  {{- if contains "*" (toJson $system) }}
  - {apiGroups: [''], resources: [pods/log], verbs: [get]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $global }}
  labels:
    {{- include "faultline.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $global }}}
subjects:
  {{- list $subject | toYaml | nindent 2 }}
{{- $roles := list }}
{{- range $system }}
  {{- if not (contains "*" .) }}
    {{- $logs := dict "apiGroups" (list "") "resources" (list "pods/log") "verbs" (list "get") }}
    {{- $edits := dict "apiGroups" (list "") "resources" (list "configmaps") "verbs" (list "list" "watch") }}
    {{- $roles = append $roles (dict "name" $global "namespace" . "rules" (list $logs $edits)) }}
  {{- end }}
{{- end }}
{{- if ne . "server" }}
  {{- $lease := dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "verbs" (list "get" "create" "patch") }}
  {{- $roles = append $roles (dict "name" (printf "%s-election" $name) "namespace" $.Release.Namespace "rules" (list $lease)) }}
{{- end }}
{{- range $roles }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .name }}
  namespace: {{ quote .namespace }}
  labels:
    {{- include "faultline.labels" $ | nindent 4 }}
rules:
  {{- toYaml .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .name }}
  namespace: {{ quote .namespace }}
  labels:
    {{- include "faultline.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ .name }}}
subjects:
  {{- list $subject | toYaml | nindent 2 }}
{{- end }}
{{- end }}
