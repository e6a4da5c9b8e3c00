# Reading and comparing two decks that differ in three places, and the cost of a frame.
source "$(dirname "$0")/lib.bash"

row "Read and compare two decks of 300 slides" "\`encoding/xml\` reading their tokens" \
	"$(go_ratio ./parsers/format/pptx 'BenchmarkDiff$/^(slides=300|tokens)$' slides=300 tokens)" 2
row "Read and compare two decks of 3,000 slides" "two of 300" "$(go_ratio ./parsers/format/pptx 'BenchmarkDiff$/slides' slides=3000 slides=300)" 12
row "A frame on a deck of 300 slides" "one of 30" "$(go_ratio ./diffview/slideview 'BenchmarkFrame$' slides=300 slides=30)" 1.5

mkdir "$WORK/many"
cd "$WORK/many"
"$DOCKET" init >/dev/null
python3 - <<'PY'
import json, os, random, subprocess
random.seed(9)
def docket(*arguments):
    return json.loads(subprocess.check_output([os.environ["DOCKET"], *arguments, "--json"]))
def spec(name, ops, **more):
    json.dump({"summary": "Many", "ops": [op | {"path": "long.pptx"} | more for op in ops]}, open(f"../{name}.json", "w"))
slides = [{"op": "create"}]
for n in range(1, 501):
    slides += [{"op": "insert", "at": f"slide:{n}", "like": "Title and Content", "text": [f"Region {n}", f"Revenue was {400 + n}"]},
               {"op": "insert", "at": f"slide:{n}", "what": "table", "values": [[f"Item {row}", n, row * n] for row in range(5)]}]
spec("slides", slides)
docket("approve", docket("stage", "--as", "bench", "--spec", "../slides.json")["id"], "--reviewer", "rita", "--override", "For the benchmark")
def operations(at):
    return [{"op": "insert", "at": f"{at}/shape:4!2:2", "values": [["New", 1]]}, {"op": "write", "at": f"{at}/shape:4!B1", "value": "Other"}, {"op": "write", "at": f"{at}/shape:2", "text": "Other words"}]
for count in 1, 1000:
    spec(count, [operations(f"slide:{random.randint(1, 500)}")[i % 3] for i in range(count)], base=docket("read", "long.pptx", "--limit", "1")["hash"])
PY
stage="$DOCKET stage --as bench --json --spec $WORK"
row "Staging 1,000 operations on 500 slides" "one operation" "$(ratio --runs 5 "$stage/1000.json" "$stage/1.json")" 2
