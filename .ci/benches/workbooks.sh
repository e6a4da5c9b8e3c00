# Workbook and CSV diffs beside openpyxl and daff, and the cost of a frame.
# It needs a python3 with openpyxl (Debian's python3-openpyxl), daff (npm), unzip and GNU time.
source "$(dirname "$0")/lib.bash"
cd "$WORK"
for python in python3 /usr/bin/python3; do "$python" -c 'import openpyxl' 2>/dev/null && break; done

python3 - <<'PY'
import random, zipfile
from officexml import MAIN, REL, rels

# A row has 6 texts, 12 numbers and 2 formulas. Their stored results are those from before the edit.
def new_row(n):
    numbers = [round(random.uniform(1, 9999), 2) for _ in range(12)]
    return [f"order {n}", f"customer {random.randrange(5000)}"] + [f"label {random.randrange(40)}" for _ in range(4)] + numbers + [numbers[0] * numbers[1], sum(numbers)]

def edited(rows, make, numbers):
    for n, row in enumerate(rows):
        if random.random() < 0.01:
            row = row[:]
            row[random.choice(numbers)] = round(random.uniform(1, 9999), 2)
        if random.random() < 0.001:
            yield make(f"{n}a")
        yield row

def workbook(name, rows):
    texts = {}
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as z:
        with z.open("xl/worksheets/sheet1.xml", "w") as part:
            part.write(f"<worksheet {MAIN}><sheetData>".encode())
            for r, row in enumerate(rows, 1):
                cells = [f'<c r="{col}{r}" t="s"><v>{texts.setdefault(v, len(texts))}</v></c>' for col, v in zip("ABCDEF", row)]
                cells += [f'<c r="{col}{r}"><v>{v}</v></c>' for col, v in zip("GHIJKLMNOPQR", row[6:])]
                cells += [f'<c r="S{r}"><f>G{r}*H{r}</f><v>{row[18]}</v></c><c r="T{r}"><f>SUM(G{r}:R{r})</f><v>{row[19]}</v></c>']
                part.write(f'<row r="{r}">{"".join(cells)}</row>'.encode())
            part.write(b"</sheetData></worksheet>")
        z.writestr("xl/sharedStrings.xml", f"<sst {MAIN}>" + "".join(f"<si><t>{t}</t></si>" for t in texts) + "</sst>")
        z.writestr("xl/workbook.xml", f'<workbook {MAIN} xmlns:r="{REL}"><sheets><sheet name="Orders" sheetId="1" r:id="rId1"/></sheets></workbook>')
        z.writestr("xl/_rels/workbook.xml.rels", rels(("worksheet", "worksheets/sheet1.xml"), ("sharedStrings", "sharedStrings.xml")))
        z.writestr("_rels/.rels", rels(("officeDocument", "xl/workbook.xml")))
        z.writestr("[Content_Types].xml", '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">' + "".join(
            f'<Override PartName="/xl/{part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
            for part, kind in [("workbook", "sheet.main"), ("worksheets/sheet1", "worksheet"), ("sharedStrings", "sharedStrings")]) + "</Types>")

random.seed(5)
for prefix, count in ("", 50_000), ("large-", 500_000):
    rows = [new_row(n) for n in range(count)]
    workbook(prefix + "before.xlsx", rows)
    workbook(prefix + "after.xlsx", edited(rows, new_row, range(6, 18)))

def short_row(n): return new_row(n)[:10]
rows = [short_row(n) for n in range(100_000)]
for name, table in ("before", rows), ("after", edited(rows, short_row, range(6, 10))):
    with open(name + ".csv", "w") as f:
        f.write("id,b,c,d,e,f,g,h,i,j\n")
        f.writelines(",".join(map(str, row)) + "\n" for row in table)
PY
cat >read.py <<'PY'
import openpyxl, sys
for name in sys.argv[1:]:
    for row in openpyxl.load_workbook(name, read_only=True).active.iter_rows(values_only=True): pass
PY

# slow OURS THEIRS is ratio for commands that take too long to run a dozen times.
slow() {
	hyperfine --shell=none --ignore-failure --runs 3 --style none --export-csv times.csv "$@" >/dev/null 2>&1
	awk -F, 'NR == 2 { ours = $(NF-4) } NR == 3 { print ours / $(NF-4) }' times.csv
}
megabytes() { /usr/bin/time -f %M "$@" 2>&1 >/dev/null | awk 'END { print $1 * 1024 / 1e6 }'; }

ours="$DOCKET diff before.xlsx after.xlsx" large="$DOCKET diff large-before.xlsx large-after.xlsx"
row "\`diff\`, workbooks of 50,000 × 20 cells" "openpyxl, only reading both" "$(slow "$ours" "$python read.py before.xlsx after.xlsx")" 0.1
memory=$(megabytes $ours)
row "Its peak memory" "300 MB" "$(awk "BEGIN { print $memory / 300 }")" 1
printf '%s\t%s\t%.2f\tnone\t\n' "The same diff" "\`unzip -t\`, only inflating both" "$(ratio "$ours" "unzip -tqq '[ab]*.xlsx'")"
row "\`diff\`, ten times as many cells" "itself" "$(slow "$large" "$ours")" 12
row "Its peak memory" "itself" "$(awk "BEGIN { print $(megabytes $large) / $memory }")" 12
row "\`diff\`, CSV files of 100,000 × 10" "\`daff --id\`" "$(slow "$DOCKET diff before.csv after.csv" "daff --id id before.csv after.csv")" 0.1
row "A frame on a million cells" "one of 100" "$(go_ratio ./diffview/gridview 'BenchmarkFrame$' cells=1000000 cells=100)" 1.5

mkdir desk && "$DOCKET" -C desk init >/dev/null
python3 - <<'PY'
import json, os, random, subprocess, zipfile
random.seed(7)
# A workbook that people format has a list of styles.
with zipfile.ZipFile("before.xlsx") as old, zipfile.ZipFile("desk/before.xlsx", "w", zipfile.ZIP_DEFLATED) as new:
    link = b'<Relationship Id="s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles" Target="styles.xml"/>'
    for name in old.namelist():
        new.writestr(name, old.read(name).replace(b"</Relationships>", link + b"</Relationships>") if name.startswith("xl/_rels") else old.read(name))
    new.writestr("xl/styles.xml", '<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><fonts><font><sz val="11"/></font></fonts>'
        '<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders><cellXfs><xf/></cellXfs></styleSheet>')
base = json.loads(subprocess.check_output([os.environ["DOCKET"], "-C", "desk", "read", "before.xlsx", "--limit", "1", "--json"]))["hash"]
def operations(at):
    return [{"op": "insert", "at": f"Orders!{at}:{at}", "values": [[f"new {at}", at]]}, {"op": "write", "at": f"Orders!G{at}", "value": at},
            {"op": "delete", "at": f"Orders!{at}:{at}"}, {"op": "format", "at": f"Orders!A{at}", "bold": True}]
for count in 1, 1000:
    ops = [operations(random.randrange(2, 49_000) if i else 10)[i % 4] | {"path": "before.xlsx", "base": base} for i in range(count)]
    json.dump({"summary": "Many", "ops": ops}, open(f"{count}.json", "w"))
PY
cat >insert.py <<'PY'
import openpyxl
book = openpyxl.load_workbook("before.xlsx")
book.active.insert_rows(10)
book.save("inserted.xlsx")
PY
stage="$DOCKET -C desk stage --as bench --json --spec $WORK/"
${stage}1000.json >/dev/null
row "Staging an inserted row in a million cells" "one \`diff\` of them" "$(slow "${stage}1.json" "$ours")" 4
row "The same row" "openpyxl, to load, insert and save" "$(slow "${stage}1.json" "$python insert.py")" 0.1
row "Staging 1,000 operations on a million cells" "one operation" "$(slow "${stage}1000.json" "${stage}1.json")" 2
