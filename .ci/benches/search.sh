# A warm search of 1,000 Office files, less Docket's start-up, beside ripgrep on their text.
source "$(dirname "$0")/lib.bash"
(cd "$ROOT" && BENCH_KEEP="$WORK" go test ./core/read/search -run '^$' -bench Build -benchtime 1x >/dev/null)
cd "$WORK"
"$DOCKET" -C office init >/dev/null
"$DOCKET" -C office search escrow --json | grep -q '"total":10,"searched":1000'

# beside WHAT OURS THEIRS takes each program's arguments.
beside() {
	hyperfine --shell=none --ignore-failure --output pipe --warmup 5 --runs 40 --style none --export-csv times.csv \
		"$DOCKET -C office search $2" "rg -i $3 text" "$DOCKET --version" >/dev/null 2>&1
	row "\`search\`, 1,000 Office files, $1" "\`rg -i\` on their text" \
		"$(awk -F, 'NR > 1 { t[NR] = $(NF-4) } END { print (t[2] - t[4]) / t[3] }' times.csv)" 2
}
beside "a phrase in ten of them" "'\"escrow agent\"'" "'escrow agent'"
beside "a word in all of them" supplier supplier
beside "a regular expression" "-e 'escrow\\s+\\w+'" "'escrow\\s+\\w+'"
