# Values for a Kafka outside the cluster, with TLS and SCRAM. docs/install.md creates the two Secrets.
kafka:
  bootstrapServers: kafka.example.com:9093
  tls: {caSecret: kafka-ca}
  sasl: {secret: kafka-user}
clusterCollector: {replicas: 2}
analyzer: {replicas: 2}
router: {replicas: 2}
