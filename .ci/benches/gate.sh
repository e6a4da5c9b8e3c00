# What the gate adds to a tool call.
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
	$(not_made "$1") >/dev/null
}
# not_made DIR reports that the write which passed was not made, so that it can pass again.
not_made() { echo "$DOCKET -C $1 --as agent ledger observe complete_course --args @$WORK/p1.json --failed"; }
for who in p1 p2; do
	echo "{\"employee_id\":\"$who\",\"course_id\":\"safety\"}" >$who.json
done
desk few 2
desk many 10000

# Each of 100 other tasks has the same facts, and a write under way on a fact of its own.
desk crowd 2
for i in $(seq 100); do
	other="$DOCKET -C crowd --as agent$i"
	for course in safety c$i; do
		$other ledger observe get_course --result "{\"course_id\":\"$course\",\"title\":\"T\",\"min_attendance\":80,\"pass_mark\":70}"
		$other ledger observe get_enrolment --args "{\"employee_id\":\"p1\",\"course_id\":\"$course\"}" --result '{"status":"enrolled","sessions":10,"attended":9,"score":88}'
	done
	$other gate check complete_course --args "{\"employee_id\":\"p1\",\"course_id\":\"c$i\"}"
done >/dev/null

# The longest example policy, and a call that five of its rules look at.
mkdir airline
"$DOCKET" -C airline init >/dev/null
cp "$ROOT/docs/policies/airline.toml" airline/policy.toml
"$DOCKET" -C airline --as agent ledger observe get_reservation_details --result '{"reservation_id":"R","user_id":"u","origin":"A","destination":"B",
	"flight_type":"one_way","cabin":"business","flights":[{"flight_number":"F","date":"2024-06-01","origin":"A","destination":"B"}],"passengers":[{}],
	"created_at":"2024-05-01T09:00:00","total_baggages":0,"nonfree_baggages":0,"insurance":"no"}' >/dev/null
echo '{"reservation_id":"R"}' >cancel.json
cancel="$DOCKET -C airline --as agent gate check cancel_reservation --args @$WORK/cancel.json"
not_cancelled="$DOCKET -C airline --as agent ledger observe cancel_reservation --args @$WORK/cancel.json --failed"
$cancel >/dev/null

check() { echo "$DOCKET -C $1 --as agent gate check complete_course --args @$WORK/$2.json"; }
row "\`gate check\` of a call that passes" "\`status\`" "$(ratio --prepare "$(not_made few)" "$(check few p1)" "$DOCKET -C few status")" 1.5
row "\`gate check\` with 100 other ledgers open" "\`status\`" "$(ratio --prepare "$(not_made crowd)" "$(check crowd p1)" "$DOCKET -C crowd status")" 1.5
row "\`gate check\` of a call that is stopped" "\`status\`" "$(ratio "$(check few p2)" "$DOCKET -C few status")" 1.5
row "\`gate check\` with the airline's 27 rules" "\`status\`" "$(ratio --prepare "$not_cancelled" "$cancel" "$DOCKET -C airline status")" 1.5
row "\`gate check\` with 10,000 facts" "the same with 3" "$(ratio --prepare "$(not_made many)" --prepare "$(not_made few)" "$(check many p1)" "$(check few p1)")" 2

# A replay has no peer, so its rate stands in place of a ratio.
writes=20000
awk -v n=$writes 'BEGIN { for (i = 1; i <= n; i++) {
	head = "{\"task\":\"t" i "\",\"tool\":"; args = "\"args\":{\"employee_id\":\"p\",\"course_id\":\"c\"}"
	print head "\"get_course\"," args ",\"result\":{\"title\":\"Safety\",\"min_attendance\":80,\"pass_mark\":70}}"
	print head "\"get_enrolment\"," args ",\"result\":{\"status\":\"enrolled\",\"sessions\":10,\"attended\":" i % 4 + 6 ",\"score\":88}}"
	print head "\"complete_course\"," args "}"
} }' >trace.jsonl
hyperfine --shell=none --runs 3 --style none --export-csv replay.csv "$DOCKET gate replay trace.jsonl --policy few/policy.toml --json" >/dev/null 2>&1
awk -F, -v n=$writes 'NR == 2 { printf "`gate replay`, two reads before each write\tnone\t%d checks a second\t\t\n", n / $(NF-4) }' replay.csv
