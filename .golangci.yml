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
    misspell:
      ignore-rules: [averageifs] # A function of Excel.
    errcheck:
      exclude-functions: [docket/core/coretest.Stopped] # It fails the test itself.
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
        parsers-contract:
          files: ["**/parsers/doc/**", "**/parsers/sample/**", "!$test"]
          list-mode: lax
          allow: [docket/parsers/doc]
          deny:
            - {pkg: docket/parsers, desc: the contract and the samples stand alone}
        parsers-helpers:
          files: ["**/parsers/align/**", "**/parsers/charset/**", "**/parsers/prose/**", "**/parsers/hidden/**", "**/parsers/notation/**", "**/parsers/symbolfont/**", "**/parsers/equation/**", "**/parsers/slab/**", "**/parsers/ooxml/**", "!$test"]
          list-mode: lax
          allow: [docket/parsers/doc, docket/parsers/align, docket/parsers/charset, docket/parsers/prose, docket/parsers/hidden, docket/parsers/notation, docket/parsers/symbolfont, docket/parsers/equation, docket/parsers/slab, docket/parsers/ooxml]
          deny:
            - {pkg: docket/parsers, desc: a helper knows no shape and no format}
        parsers-ops:
          files: ["**/parsers/ops/**", "!$test"]
          list-mode: lax
          allow: [docket/parsers/doc, docket/parsers/align, docket/parsers/prose, docket/parsers/ops]
          deny:
            - {pkg: docket/parsers, desc: the engine knows no shape and no format}
        parsers-sheet:
          files: ["**/parsers/sheet/**", "!$test"]
          list-mode: lax
          allow: [docket/parsers/doc, docket/parsers/align, docket/parsers/charset, docket/parsers/prose, docket/parsers/hidden, docket/parsers/notation, docket/parsers/symbolfont, docket/parsers/equation, docket/parsers/slab, docket/parsers/ooxml, docket/parsers/sheet]
          deny:
            - {pkg: docket/parsers, desc: the spreadsheet language knows no shape and no format}
        parsers-shapes:
          files: ["**/parsers/shape/**", "!$test", "!**/*test/*.go"]
          list-mode: lax
          allow: [docket/parsers/doc, docket/parsers/align, docket/parsers/charset, docket/parsers/prose, docket/parsers/hidden, docket/parsers/notation, docket/parsers/symbolfont, docket/parsers/equation, docket/parsers/slab, docket/parsers/ooxml, docket/parsers/ops, docket/parsers/sheet, docket/parsers/shape]
          deny:
            - {pkg: docket/parsers, desc: a shape knows no format}
        parsers-formats:
          files: ["**/parsers/format/**", "!$test"]
          list-mode: lax
          allow: [docket/parsers/doc, docket/parsers/align, docket/parsers/charset, docket/parsers/prose, docket/parsers/hidden, docket/parsers/notation, docket/parsers/symbolfont, docket/parsers/equation, docket/parsers/slab, docket/parsers/ooxml, docket/parsers/ops, docket/parsers/sheet, docket/parsers/shape, docket/parsers/format, docket/parsers/sample/pptxwrite]
          deny:
            - {pkg: docket/parsers, desc: only the table of formats joins them}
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
        core-facade:
          files: ["**/core/*/**", "!$test", "!**/coretest/**"]
          list-mode: lax
          deny:
            - {pkg: docket/core$, desc: the facade is above every service}
        core-helpers:
          files: ["**/core/stop/**", "**/core/box/**", "**/core/reply/**", "**/core/phrase/**", "**/core/place/**", "**/core/config/**", "**/core/folder/**", "**/core/tree/**", "**/core/policy/**", "**/core/figures/**", "**/core/withhold/**", "**/core/tomlfile/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/stored, desc: a helper knows no record and no service}
            - {pkg: docket/core/item, desc: a helper knows no record and no service}
            - {pkg: docket/core/workspace, desc: a helper knows no record and no service}
            - {pkg: docket/core/access, desc: a helper knows no record and no service}
            - {pkg: docket/core/watch, desc: a helper knows no record and no service}
            - {pkg: docket/core/read, desc: a helper knows no record and no service}
            - {pkg: docket/core/edit, desc: a helper knows no record and no service}
            - {pkg: docket/core/copies, desc: a helper knows no record and no service}
            - {pkg: docket/core/room, desc: a helper knows no record and no service}
            - {pkg: docket/core/gate, desc: a helper knows no record and no service}
            - {pkg: docket/core/audit, desc: a helper knows no record and no service}
            - {pkg: docket/core/upkeep, desc: a helper knows no record and no service}
        core-stored:
          files: ["**/core/stored/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/item, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/workspace, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/access, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/watch, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/read, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/edit, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/copies, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/room, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/gate, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/audit, desc: the stored format knows nothing that reads it}
            - {pkg: docket/core/upkeep, desc: the stored format knows nothing that reads it}
        core-item:
          files: ["**/core/item/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/workspace, desc: an item is only shown}
            - {pkg: docket/core/access, desc: an item is only shown}
            - {pkg: docket/core/watch, desc: an item is only shown}
            - {pkg: docket/core/read, desc: an item is only shown}
            - {pkg: docket/core/edit, desc: an item is only shown}
            - {pkg: docket/core/copies, desc: an item is only shown}
            - {pkg: docket/core/room, desc: an item is only shown}
            - {pkg: docket/core/gate, desc: an item is only shown}
            - {pkg: docket/core/audit, desc: an item is only shown}
            - {pkg: docket/core/upkeep, desc: an item is only shown}
            - {pkg: os, desc: item does no I/O}
        core-workspace:
          files: ["**/core/workspace/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/access, desc: every service stands on the workspace}
            - {pkg: docket/core/watch, desc: every service stands on the workspace}
            - {pkg: docket/core/read, desc: every service stands on the workspace}
            - {pkg: docket/core/edit, desc: every service stands on the workspace}
            - {pkg: docket/core/copies, desc: every service stands on the workspace}
            - {pkg: docket/core/room, desc: every service stands on the workspace}
            - {pkg: docket/core/gate, desc: every service stands on the workspace}
            - {pkg: docket/core/audit, desc: every service stands on the workspace}
            - {pkg: docket/core/upkeep, desc: every service stands on the workspace}
        core-access:
          files: ["**/core/access/**", "**/core/watch/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/read, desc: every service may use these}
            - {pkg: docket/core/edit, desc: every service may use these}
            - {pkg: docket/core/copies, desc: every service may use these}
            - {pkg: docket/core/room, desc: every service may use these}
            - {pkg: docket/core/gate, desc: every service may use these}
            - {pkg: docket/core/audit, desc: every service may use these}
            - {pkg: docket/core/upkeep, desc: every service may use these}
        core-read:
          files: ["**/core/read/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/edit, desc: reading is below the services that act}
            - {pkg: docket/core/copies, desc: reading is below the services that act}
            - {pkg: docket/core/room, desc: reading is below the services that act}
            - {pkg: docket/core/gate, desc: reading is below the services that act}
            - {pkg: docket/core/audit, desc: reading is below the services that act}
            - {pkg: docket/core/upkeep, desc: reading is below the services that act}
        core-edit:
          files: ["**/core/edit/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/room, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/gate, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/copies, desc: these stand on edit}
            - {pkg: docket/core/audit, desc: these stand on edit}
            - {pkg: docket/core/upkeep, desc: these stand on edit}
        core-room:
          files: ["**/core/room/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/edit, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/gate, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/copies, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/audit, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/upkeep, desc: only the queue joins edits and drafts and calls}
        core-gate:
          files: ["**/core/gate/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/edit, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/room, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/copies, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/audit, desc: only the queue joins edits and drafts and calls}
            - {pkg: docket/core/upkeep, desc: only the queue joins edits and drafts and calls}
        front-ends:
          files: ["**/cli/**", "**/tui/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: docket/core/workspace, desc: a front end reaches the workspace only through a Desk}
            - {pkg: docket/store, desc: a front end reaches the store only through a Desk}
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
