{{- /* A pod is not ready while its node or the API server is in trouble, which is when these are needed most. */ -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "faultline.metadata" (list . "metrics") | nindent 2 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "faultline.selector" . | nindent 4 }}
  ports:
    - {name: health, port: 9470, targetPort: health}
{{- with include "faultline.hostOf" (list . "history") }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "faultline.metadata" (list $ "history") | nindent 2 }}
spec:
  publishNotReadyAddresses: {{ eq . "server" }}
  selector:
    {{- include "faultline.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ . }}
  ports:
    - {name: page, port: {{ $.Values.history.port }}, targetPort: page}
{{- end }}
{{- if not .Values.kafka.bootstrapServers }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "faultline.metadata" (list . "broker") | nindent 2 }}
spec:
  publishNotReadyAddresses: true
  selector:
    {{- include "faultline.selector" . | nindent 4 }}
    app.kubernetes.io/component: server
  ports:
    - {name: broker, port: {{ .Values.server.brokerPort }}, targetPort: broker}
{{- end }}
