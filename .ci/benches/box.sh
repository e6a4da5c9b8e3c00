# What the box adds to `run`.
source "$(dirname "$0")/lib.bash"
cd "$WORK"

"$DOCKET" demo desk --no-tui >/dev/null
run="$DOCKET -C desk --as agent run -- true"
for kind in namespaces landlock; do
	if [[ $(env DOCKET_BOX=$kind $run 2>&1) != "docket: box: $kind"* ]]; then
		echo "this machine does not give $kind" >&2
		continue
	fi
	hyperfine --shell=none --ignore-failure --warmup 3 --runs 60 --style none --export-csv times.csv \
		"env DOCKET_BOX=$kind $run" "env DOCKET_BOX=none $run" "$DOCKET -C desk status" >/dev/null 2>&1
	row "what a box of $kind adds to \`run\`" "\`status\`" "$(awk -F, '{ t[NR] = $(NF-4) } END { print (t[2] - t[3]) / t[4] }' times.csv)" 3
done
