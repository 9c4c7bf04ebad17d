apiVersion: v2
name: faultline
description: Turns Kubernetes events, object state and node logs into incidents that name a root cause.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
