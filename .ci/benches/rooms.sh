# A long room costs what a short one does, and waiting costs nothing.
source "$(dirname "$0")/lib.bash"
(cd "$ROOT" && BENCH_KEEP="$WORK" go test ./core -run '^$' -bench 'Room/read' -benchtime 1x >/dev/null)
cd "$WORK"

both() { ratio --runs 30 "$DOCKET -C room100000 $1" "$DOCKET -C room10 $1"; }
row "\`room read\` with 100,000 messages" "with 10" "$(both 'room read talk --as bob')" 1.5
row "\`inbox\` with 100,000 items" "with 10" "$(both 'inbox --as bob')" 1.5
row "\`room send\` with 100,000 messages" "with 10" "$(both 'room send talk hello --as ann')" 1.5

TIMEFORMAT='%U %S %R'
share=$({ time "$DOCKET" -C room10 inbox --as cy --wait 20s >/dev/null || true; } 2>&1 | awk '{ print 100 * ($1 + $2) / $3 }')
row "CPU of \`inbox --wait 20s\`, start included" "1% of a core" "$share" 1
