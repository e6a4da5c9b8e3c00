# A redline beside Docxodus's, and many operations on a Word document beside one.
# It needs a python3 with python-docx, node, and docxodus (npm) where NODE_PATH leads.
source "$(dirname "$0")/lib.bash"
cd "$WORK"
mkdir desk
"$DOCKET" -C desk init >/dev/null

python3 - <<'PY'
import docx, json, os, random, subprocess
random.seed(8)
words = ["".join(random.choices("etaoinshrdlucmfw", k=random.randint(2, 9))) for _ in range(4000)]
def save(name, clauses):
    document = docx.Document()
    for start, middle, end in clauses:
        paragraph = document.add_paragraph(start, "List Number")
        paragraph.add_run(middle).bold = True
        paragraph.add_run(end)
    document.save(name)
clauses = [[" ".join(random.choices(words, k=n)) + " " for n in (30, 3, 27)] for _ in range(5000)]
save("desk/long.docx", clauses)
clauses = clauses[:500]
save("before.docx", clauses)
for clause in random.sample(clauses, 50):
    clause[0] = clause[0].replace(" ", " or not ", 1)
clauses.insert(200, clauses.pop(11))
del clauses[400]
save("after.docx", clauses)

base = json.loads(subprocess.check_output([os.environ["DOCKET"], "-C", "desk", "read", "long.docx", "--limit", "1", "--json"]))["hash"]
def operations(at):
    return [{"op": "insert", "at": at, "text": "A new clause."}, {"op": "write", "at": at, "text": "Other words."}, {"op": "delete", "at": at}]
for count in 1, 1000:
    places = sorted(random.sample(range(2, 5000), count), reverse=True)
    ops = [operations(f"para:{n}")[i % 3] | {"path": "long.docx", "base": base} for i, n in enumerate(places)]
    json.dump({"summary": "Many", "tracked": True, "ops": ops}, open(f"{count}.json", "w"))
PY

cat >peer.cjs <<'JS'
const fs = require("fs"), path = require("path");
const dist = path.join(process.env.NODE_PATH, "docxodus", "dist");
import(path.join(dist, "core.js")).then(async (docxodus) => {
  await docxodus.initialize(path.join(dist, "wasm") + "/");
  fs.writeFileSync("peer.docx", await docxodus.compareDocuments(fs.readFileSync("before.docx"), fs.readFileSync("after.docx")));
  process.exit(0);
});
JS

ours="$DOCKET diff before.docx after.docx --redline ours.docx"
$ours | grep -q 'tracked changes in 52 places'
node peer.cjs && test -s peer.docx
row "\`diff --redline\`, 500 clauses of Word, 52 changed" "Docxodus" "$(ratio --runs 3 --prepare 'rm -f ours.docx' "$ours" "node peer.cjs")" 0.1

stage="$DOCKET -C desk stage --as bench --json --spec $WORK"
$stage/1000.json >/dev/null
row "Staging 1,000 tracked operations on 5,000 paragraphs of Word" "one operation" "$(ratio --runs 5 "$stage/1000.json" "$stage/1.json")" 2
