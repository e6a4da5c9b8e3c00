# Text diffs beside git's, and the cost of a frame.
source "$(dirname "$0")/lib.bash"
cd "$WORK"

python3 - <<'PY'
import random
random.seed(7)
def line(): return f"entry {random.getrandbits(60)} was booked to account {random.randrange(900)}\n"
before = [line() for _ in range(200_000)]
after = [random.choice([line(), line(), "", old + line()]) if random.random() < 0.01 else old for old in before]
for name, lines in ("before", before), ("after", after), ("unlike", [line() for _ in before]):
    open(name + ".txt", "w").writelines(lines)
PY

row "\`diff --stat\`, 200,000 lines, 1% changed" "\`git diff --no-index --stat\`" \
	"$(ratio "$DOCKET diff --stat before.txt after.txt" "git diff --no-index --stat before.txt after.txt")" 1.5
ours=$("$DOCKET" diff --stat --json before.txt after.txt | python3 -c '
import json, sys
s = json.load(sys.stdin)["files"][0]["stat"]
print(s["added"] + s["removed"] + 2 * s["changed"])')
theirs=$({ git diff --no-index --numstat before.txt after.txt || true; } | awk '{ print $1 + $2 }')
row "Lines marked in that diff" git "$(awk "BEGIN { print $ours / $theirs }")" 1.01
row "\`diff --stat\`, 200,000 unlike lines" "\`git diff --no-index --stat\`" \
	"$(ratio "$DOCKET diff --stat before.txt unlike.txt" "git diff --no-index --stat before.txt unlike.txt")" 3
row "A frame on a diff of 200,000 lines" "one of 200" "$(go_ratio ./diffview/textview 'BenchmarkFrame$' lines=200000 lines=200)" 1.5
