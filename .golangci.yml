version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  exclusions:
    presets:
      - std-error-handling
  settings:
    depguard:
      rules:
        leaves-store:
          files: ["**/store/**"]
          list-mode: lax
          allow: [docket/store]
          deny:
            - {pkg: docket/, desc: store keeps bytes and knows no rule and no format}
        leaves-parsers:
          files: ["**/parsers/**"]
          list-mode: lax
          allow: [docket/parsers, docket/testdata]
          deny:
            - {pkg: docket/, desc: parsers turn bytes into documents and know nothing of workspaces or screens}
        leaves-keymap:
          files: ["**/keymap/**"]
          list-mode: lax
          allow: [docket/keymap]
          deny:
            - {pkg: docket/, desc: keymap is a table that others read}
        leaves-themes:
          files: ["**/themes/**"]
          list-mode: lax
          allow: [docket/themes]
          deny:
            - {pkg: docket/, desc: themes is a table that others read}
        core:
          files: ["**/core/**"]
          list-mode: lax
          allow: [docket/core, docket/store, docket/parsers, docket/testdata]
          deny:
            - {pkg: docket/, desc: the rules do not depend on any front end}
            - {pkg: github.com/charmbracelet, desc: the rules do not depend on any front end}
        diffview:
          files: ["**/diffview/**", "!$test"]
          list-mode: lax
          allow: [docket/diffview, docket/parsers, docket/themes]
          deny:
            - {pkg: docket/, desc: diffview takes a diff and a size and gives styled lines}
            - {pkg: os, desc: diffview does no I/O}
            - {pkg: github.com/charmbracelet/bubbletea, desc: diffview knows no keys or messages}
        tui:
          files: ["**/tui/**"]
          list-mode: lax
          allow: [docket/tui, docket/core, docket/diffview, docket/keymap, docket/themes, docket/testdata]
          deny:
            - {pkg: docket/, desc: the screen reaches the store and the parsers only through core}
        start-up:
          files: ["$all"]
          list-mode: lax
          deny:
            - {pkg: github.com/alecthomas/chroma/v2/styles, desc: it costs every command 10 ms; map tokens to theme roles}

formatters:
  enable:
    - gofmt
