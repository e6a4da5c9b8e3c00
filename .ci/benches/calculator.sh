# Staging one input of a large model beside a diff of it, and working out a whole model beside LibreOffice.
# It needs LibreOffice's soffice.
source "$(dirname "$0")/lib.bash"
cd "$WORK"

python3 - <<'PY'
import random, zipfile
from officexml import MAIN, REL, rels

def workbook(name, sheets, stored=True):
    texts = {}
    def cell(address, v):
        if isinstance(v, tuple): return f'<c r="{address}"><f>{v[0].replace(">", "&gt;")}</f>' + (f"<v>{v[1]}</v></c>" if stored else "</c>")
        if isinstance(v, str): return f'<c r="{address}" t="s"><v>{texts.setdefault(v, len(texts))}</v></c>'
        return f'<c r="{address}"><v>{v}</v></c>'
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as z:
        for n, rows in enumerate(sheets.values(), 1):
            z.writestr(f"xl/worksheets/sheet{n}.xml", f"<worksheet {MAIN}><sheetData>" + "".join(
                f'<row r="{r}">' + "".join(cell(f"{col}{r}", v) for col, v in zip("ABCDEFGH", row)) + "</row>" for r, row in enumerate(rows, 1)) + "</sheetData></worksheet>")
        parts = [("worksheet", f"worksheets/sheet{n + 1}") for n in range(len(sheets))] + [("sharedStrings", "sharedStrings")]
        z.writestr("xl/sharedStrings.xml", f"<sst {MAIN}>" + "".join(f"<si><t>{t}</t></si>" for t in texts) + "</sst>")
        z.writestr("xl/workbook.xml", f'<workbook {MAIN} xmlns:r="{REL}"><sheets>' + "".join(
            f'<sheet name="{s}" sheetId="{n}" r:id="rId{n}"/>' for n, s in enumerate(sheets, 1)) + "</sheets></workbook>")
        z.writestr("xl/_rels/workbook.xml.rels", rels(*[(kind, part + ".xml") for kind, part in parts]))
        z.writestr("_rels/.rels", rels(("officeDocument", "xl/workbook.xml")))
        z.writestr("[Content_Types].xml", '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">' + "".join(
            f'<Override PartName="/xl/{part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
            for kind, part in parts + [("sheet.main", "workbook")]) + "</Types>")

# Each order looks its price up, and sums its customer's orders, both over whole columns. So one quantity reaches every sum.
def orders(count, first_quantity=10):
    random.seed(7)
    prices = [random.randrange(1, 500) for _ in range(count // 10)]
    lines = [(random.randrange(len(prices)), random.randrange(count // 20), random.randrange(1, 50) if n else first_quantity) for n in range(count)]
    totals = {}
    for item, customer, quantity in lines: totals[customer] = totals.get(customer, 0) + prices[item] * quantity
    return {"Orders": [[f"item {item}", f"customer {customer}", quantity, (f"C{r}*VLOOKUP(A{r},Prices!A:B,2,FALSE)", prices[item] * quantity), (f"SUMIFS(D:D,B:B,B{r})", totals[customer])]
                       for r, (item, customer, quantity) in enumerate(lines, 1)],
            "Prices": [[f"item {n}", price] for n, price in enumerate(prices)]}

for prefix, count in ("small-", 10_000), ("", 100_000):
    workbook(prefix + "before.xlsx", orders(count))
    workbook(prefix + "after.xlsx", orders(count, 11))

# 20,000 rows of five formulas, none with a stored result. The last cell needs them all.
model = orders(20_000)
for r, row in enumerate(model["Orders"], 1):
    row += [(f"IF(D{r}>2000,ROUND(D{r}*0.95,2),D{r})", 0), (f"F{r}/E{r}+PMT(0.05/12,36,-F{r})", 0), (f"G{r}" + (f"+H{r - 1}" if r > 1 else ""), 0)]
workbook("model.xlsx", model, stored=False)
workbook("empty.xlsx", {"Orders": [[1]]})
PY

for prefix in small- ""; do
	mkdir "${prefix}desk" && cp "${prefix}before.xlsx" "${prefix}desk/m.xlsx" && (cd "${prefix}desk" && "$DOCKET" init >/dev/null)
	cite=$(cd "${prefix}desk" && "$DOCKET" read m.xlsx#Orders!C1 --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["cite"])')
	# Each run sets another quantity, so that none is taken for a retry of the last.
	echo "cd '$WORK/${prefix}desk' && exec '$DOCKET' stage -m Quantity --set '$cite='\$\$" >"${prefix}stage.sh"
	sh "${prefix}stage.sh" >/dev/null
done
row "\`stage\`, one input of 100,000 rows of lookups and conditional sums" "\`diff\` of that change" "$(ratio --runs 5 "sh stage.sh" "$DOCKET diff before.xlsx after.xlsx")" 3
row "The same \`stage\`" "one in 10,000 rows" "$(ratio --runs 5 "sh stage.sh" "sh small-stage.sh")" 12

cp model.xlsx desk/
office="soffice -env:UserInstallation=file://$WORK/profile --headless --convert-to csv"
hyperfine --shell=none --warmup 1 --runs 3 --style none --export-csv times.csv "sh -c 'cd desk && exec $DOCKET read model.xlsx#Orders!H20000 --json >../ours.json'" "$office model.xlsx" "$office empty.xlsx" >/dev/null 2>&1
python3 -c '
import json
record, theirs = json.load(open("ours.json"))["records"][0], float(open("model.csv").read().split(",")[-1])
assert abs(float(record["text"]) / theirs - 1) < 1e-9, f"{record} is not {theirs}"'
row "\`read\`, working out 100,000 formulas" "LibreOffice, less its start" "$(awk -F, 'NR > 1 { t[NR] = $(NF-4) } END { print t[2] / (t[3] - t[4]) }' times.csv)" 1
