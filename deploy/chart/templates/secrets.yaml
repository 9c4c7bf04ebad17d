{{- if .Values.createSecrets }}
{{- $name := include "faultline.name" . }}
{{- $fresh := dict }}
{{- if not .Values.kafka.bootstrapServers }}
  {{- /* The authority's key is thrown away. The broker's key is apart, because a kubelet may read its pods' Secrets whole. */}}
  {{- $authority := genCA (printf "%s authority" $name) 3650 }}
  {{- $broker := genSignedCert (printf "%s-broker" $name) nil (list (printf "%s-broker" $name)) 3650 $authority }}
  {{- $_ := set $fresh "broker" (dict "tls.crt" $broker.Cert "tls.key" $broker.Key "reader-password" (randAlphaNum 40)) }}
  {{- $_ := set $fresh "collector" (dict "ca.crt" $authority.Cert "password" (randAlphaNum 40)) }}
  {{- $found := lookup "v1" "Secret" .Release.Namespace (printf "%s-broker" $name) | empty }}
  {{- if ne $found (lookup "v1" "Secret" .Release.Namespace (printf "%s-collector" $name) | empty) }}
    {{- fail (printf "only one of the Secrets %s-broker and %s-collector exists; delete it too, and both are made anew" $name $name) }}
  {{- end }}
{{- end }}
{{- if and (include "faultline.hostOf" (list . "history")) (not .Values.history.tokenSecret) (not (dig "history" "proxyAuthenticates" false .Values.config)) }}
  {{- $_ := set $fresh "history" (dict "token" (randAlphaNum 40)) }}
{{- end }}
{{- range $suffix, $data := $fresh }}
{{- $kept := (lookup "v1" "Secret" $.Release.Namespace (printf "%s-%s" $name $suffix)).data | default dict }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "faultline.metadata" (list $ $suffix) | nindent 2 }}
data:
  {{- range $key, $value := $data }}
  {{ $key }}: {{ get $kept $key | default (b64enc $value) }}
  {{- end }}
{{- end }}
{{- end }}
