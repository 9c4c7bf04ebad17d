# How a call fails, whoever makes it. Rules pair these with a speaker.
version: 1
fragments:
  refused: 'connection refused|actively refused it|connection reset by peer'
  timedOut: 'i/o timeout|connection timed out|deadline exceeded|TLS handshake timeout|Client\.Timeout exceeded|request canceled while waiting|operation timed out'
  unroutable: 'no route to host|network is unreachable|host is unreachable|host is down'
  unresolved: 'no such host|server misbehaving|temporary failure in name resolution|name or service not known'
  unreachable: '{{refused}}|{{timedOut}}|{{unroutable}}|{{unresolved}}'
  untrusted: 'x509: certificate (?:signed by unknown authority|is valid for|is not valid for any|relies on legacy)|x509: cannot validate certificate'
  unauthorized: '\bUnauthorized\b|the server has asked for the client to provide credentials'
  forbidden: 'is forbidden: User|forbidden: User "|cannot (?:get|list|watch|create|update|patch|delete) (?:resource|path)'
