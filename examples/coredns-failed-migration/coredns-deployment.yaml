apiVersion: apps/v1
kind: Deployment
metadata:
  name: coredns
  namespace: kube-system
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: coredns
          image: registry.k8s.io/coredns:1.7.0
          args: [-conf, /etc/coredns/Corefile]
          volumeMounts:
            - {name: config-volume, mountPath: /etc/coredns, readOnly: true}
      volumes:
        - name: config-volume
          configMap:
            name: coredns
            items:
              - {key: Corefile-backup, path: Corefile-backup}
