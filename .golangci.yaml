version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, nilerr, revive, unconvert, unparam]
  settings:
    revive:
      rules:
        - {name: package-comments}
        - {name: context-as-argument}
        - {name: error-return}
        - {name: indent-error-flow}
        - {name: receiver-naming}
        - {name: var-naming}
    # The import rules of docs/architecture.md.
    depguard:
      rules:
        learners:
          files: ["${base-path}/learners/**", "!$test"]
          list-mode: lax
          deny: [{pkg: patois/, desc: learners import nothing else of ours}]
          allow: [patois/learners]
        proto:
          files: ["${base-path}/proto/**", "!$test"]
          list-mode: lax
          deny: [{pkg: patois/, desc: the protocol imports nothing of ours}]
        plugins:
          files: ["${base-path}/plugins/**", "!$test"]
          list-mode: lax
          deny: [{pkg: patois/, desc: plugins import the learner interface and the protocol}]
          allow: [patois/learners$, patois/learners/language, patois/learners/random, patois/plugins, patois/proto]
        agents:
          files: ["${base-path}/agents/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: patois/, desc: agents import the learner interface and name no algorithm}
            - {pkg: os, desc: agents do no I/O}
            - {pkg: net, desc: agents do no I/O}
          allow: [patois/learners$, patois/learners/language, patois/learners/random, patois/agents]
        core:
          files: ["${base-path}/core/**", "!$test"]
          list-mode: lax
          deny: [{pkg: patois/, desc: core imports agents and the learner interface and names no algorithm}]
          allow: [patois/learners$, patois/learners/language, patois/learners/random, patois/agents, patois/core]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports: {local-prefixes: [patois]}
