# What the lab needs in both modes, with a rule and a receiver to carry one incident through.
cluster: lab
image: {repository: localhost/faultline, tag: test, pullPolicy: Never}
apiServer: {host: 10.200.0.2}
javaOptions: -XX:-UseContainerSupport -XX:TieredStopAtLevel=1
secretEnv:
  HOOK_SECRET: {name: hook, key: secret}
config:
  analyzer: {symptomWait: 0s}
  router:
    receivers:
      - {name: hook, type: webhook, url: 'http://10.244.0.1:9400/', secret: {env: HOOK_SECRET}}
rules:
  chart-test.yaml: |
    version: 1
    causes:
      - id: test.chart
        title: The chart's test wrote a line
        scope: node
        severity: critical
        meaning: Nothing is wrong.
        hold: 0s
        confirm: [{text: Read the journal.}]
        fix: [{text: Do nothing.}]
    rules:
      - id: chart-test
        proves: test.chart
        contains: [chart test line]
        samples: {match: [chart test line 1], miss: [chart test]}
