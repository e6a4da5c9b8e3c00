# Many operations in one edit beside one.
source "$(dirname "$0")/lib.bash"
cd "$WORK"
mkdir desk
"$DOCKET" -C desk init >/dev/null

python3 - <<'PY'
import json, os, random, subprocess
random.seed(7)
open("desk/bank.csv", "w").writelines(f"2026-09-01,{n:06},Payee {random.getrandbits(30)},Software,{n}.25\n" for n in range(200_000))
open("desk/log.txt", "w").writelines(f"entry {random.getrandbits(60)} was booked\n" for _ in range(200_000))
def operations(path, at):
    if path == "bank.csv":
        return [{"op": "insert", "at": f"{at}:{at}", "values": [["new", at]]}, {"op": "write", "at": f"C{at}", "value": "Other"}, {"op": "delete", "at": f"{at}:{at}"}]
    return [{"op": "insert", "at": f"L{at}", "text": "new"}, {"op": "write", "at": f"L{at}", "text": "other"}, {"op": "delete", "at": f"L{at}"}]
for path in "bank.csv", "log.txt":
    base = json.loads(subprocess.check_output([os.environ["DOCKET"], "-C", "desk", "read", path, "--limit", "1", "--json"]))["hash"]
    for count in 1, 1000:
        ops = [operations(path, random.randrange(2, 190_000))[i % 3] | {"path": path, "base": base} for i in range(count)]
        json.dump({"summary": "Many", "ops": ops}, open(f"{path}.{count}.json", "w"))
PY

for path in bank.csv log.txt; do
	stage="$DOCKET -C desk stage --as bench --json --spec $WORK/$path"
	$stage.1000.json >/dev/null
	row "Staging 1,000 operations on 200,000 rows of $path" "one operation" "$(ratio "$stage.1000.json" "$stage.1.json")" 2
done
