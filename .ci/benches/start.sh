# What every command pays to start.
source "$(dirname "$0")/lib.bash"
cd "$WORK"

printf 'package main\n\nfunc main() {}\n' >empty.go
CGO_ENABLED=0 go build -o empty empty.go
"$DOCKET" demo desk --no-tui >/dev/null
row "\`status\` in a small workspace" "an empty Go program" "$(ratio "$DOCKET -C desk status" ./empty)" 15
