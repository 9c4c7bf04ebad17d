# /etc/faultline/faultline.yaml for a node collector that sends to the chart's embedded broker.
version: 1
# As in the chart's values.
cluster: default
kafka:
  bootstrapServers: BROKER:9474
  waitAtStart: true
  # With an outside Kafka, take verifyHostname out and give that Kafka's user.
  tls: {caFile: ca.crt, verifyHostname: false}
  sasl: {username: collector, password: {file: password}}
health:
  listen: 127.0.0.1:9479
