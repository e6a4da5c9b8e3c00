# What the bench scripts share.
set -euo pipefail
export PYTHONPATH="$ROOT/.ci/benches" PYTHONDONTWRITEBYTECODE=1

# row WORK PEER RATIO TARGET prints one result. The target is the most that the ratio may be.
row() {
	[[ $3 =~ ^-?[0-9] ]] || { echo "$1 was not measured" >&2 && exit 1; }
	awk -v w="$1" -v p="$2" -v r="$3" -v t="$4" 'BEGIN { printf "%s\t%s\t%.2f\tat most %s\t%s\n", w, p, r, t, r <= t ? "met" : "MISSED" }'
}

# ratio [HYPERFINE OPTION...] OURS THEIRS prints the first command's median time over the second's.
ratio() {
	local runs=--min-runs=10
	[[ " $* " != *" --runs "* ]] || runs=
	rm -f "$WORK/times.csv"
	hyperfine --shell=none --ignore-failure --warmup 2 $runs --style none --export-csv "$WORK/times.csv" "$@" >/dev/null 2>&1
	awk -F, 'NR == 2 { ours = $(NF-4) } NR == 3 { print ours / $(NF-4) }' "$WORK/times.csv"
}

# go_ratio PACKAGE BENCHMARK OURS THEIRS prints the ratio of two sub-benchmarks.
go_ratio() {
	(cd "$ROOT" && go test "$1" -run '^$' -bench "$2") |
		awk -v a="/$3(-[0-9]+)?$" -v b="/$4(-[0-9]+)?$" '$1 ~ a { ours = $3 } $1 ~ b { theirs = $3 } END { print ours / theirs }'
}
