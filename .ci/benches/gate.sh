# What the gate adds to a tool call, with the demo's policy.
source "$(dirname "$0")/lib.bash"
cd "$WORK"

# desk DIR N makes a workspace whose ledger has N enrolments.
desk() {
	mkdir "$1"
	"$DOCKET" -C "$1" init >/dev/null
	{
		cat "$ROOT/docs/policies/training.toml"
		printf '[read.list_enrolments]\nkeep = { in = "enrolments", each = "result" }\n'
	} >"$1/policy.toml"
	awk -v n="$2" 'BEGIN { for (i = 1; i <= n; i++) printf "%s{\"employee_id\":\"p%d\",\"course_id\":\"safety\",\"status\":\"enrolled\",\"sessions\":10,\"attended\":%d,\"score\":88}", i == 1 ? "[" : ",", i, i % 2 ? 9 : 6; print "]" }' |
		"$DOCKET" -C "$1" --as agent ledger observe list_enrolments --result - >/dev/null
	"$DOCKET" -C "$1" --as agent ledger observe get_course --result '{"course_id":"safety","title":"Safety","min_attendance":80,"pass_mark":70}' >/dev/null
	"$DOCKET" -C "$1" --as agent gate check complete_course --args "@$WORK/p1.json" >/dev/null
}
for who in p1 p2; do
	echo "{\"employee_id\":\"$who\",\"course_id\":\"safety\"}" >$who.json
done
desk few 2
desk many 10000

check() { echo "$DOCKET -C $1 --as agent gate check complete_course --args @$WORK/$2.json"; }
row "\`gate check\` of a call that passes" "\`status\`" "$(ratio "$(check few p1)" "$DOCKET -C few status")" 1.5
row "\`gate check\` of a call that is stopped" "\`status\`" "$(ratio "$(check few p2)" "$DOCKET -C few status")" 1.5
row "\`gate check\` with 10,000 facts" "the same with 3" "$(ratio "$(check many p1)" "$(check few p1)")" 2
