# How a call fails, whoever makes it. Rules pair these with a speaker.
version: 1
fragments:
  refused: 'connection refused|actively refused it|connection reset by peer'
  timedOut: 'i/o timeout|connection timed out|deadline exceeded|TLS handshake timeout|Client\.Timeout exceeded|request canceled while waiting|operation timed out'
  unroutable: 'no route to host|network is unreachable|host is unreachable|host is down'
  unresolved: 'no such host|server misbehaving|temporary failure in name resolution|name or service not known'
  unreachable: '{{refused}}|{{timedOut}}|{{unroutable}}|{{unresolved}}'
  untrusted: 'x509: certificate (?:signed by unknown authority|is valid for|is not valid for any|relies on legacy)|x509: cannot validate certificate'
  # The word, and not a part of a pod's or a namespace's name.
  unauthorized: '(?:^|[^\w./-])Unauthorized(?:$|[^\w/"-]|"(?:$|[^/]))|the server has asked for the client to provide credentials'
  forbidden: 'is forbidden: User|forbidden: User "|cannot (?:get|list|watch|create|update|patch|delete) (?:resource|path)'
speakers:
  # Text that names faults without reporting one. No built-in rule takes it as evidence.
  - id: quotation
    says:
      # Flags, and the settings that a program prints as it starts. A problem detector's hold the very patterns it looks for.
      - '(?:^|\] )FLAG: --|^\{"kubeletconfig":|\] "?KubeletConfiguration(?:"|:)|Finish parsing \S+ (?:\S+ )?(?:monitor )?config|Start(?:ing)? cri plugin with config|msg="starting cri plugin" config=|Container Manager object based on Node Config|msg=" +--[a-z][\w-]*=''|Successfully loaded configuration\.|msg="Running [\w-]+ --[a-z]'
      # A flag's help.
      - '^\s*(?:-\w, +)?--[a-z][\w.-]+(?: [\w.<>\[\]=,|-]+)?(?: {3,}|\t+)[a-z<\[(]\S* \S+ '
      # Metrics, and alerts that are defined on them.
      - '^# (?:HELP|TYPE) \w+ |^[a-z][a-z0-9]*_[a-z0-9_:]+\{\w+=".*"\} [-+0-9.e]+(?: \d+)?$|^\s*(?:- )?"?(?:expr|runbook_url)"?: |\{\{ ?\$(?:labels|value)\b'
      # Commands that a script, sudo or minikube echoes as it runs them, and patterns in a detector's config.
      - '^\++ (?:[\w/.-]*/)?(?:e?grep|sed|awk|\[\[?) |(?:ssh_runner|cli_runner|kic_runner|exec_runner)\.go:\d+\] Run: | ; COMMAND=/|^\s*"pattern": "'
