# The diff of a long Word document beside pandoc, and how it grows with the document.
source "$(dirname "$0")/lib.bash"
cd "$WORK"

# Paragraphs of about 60 words in three runs, with headings and the revision ids that Word writes.
python3 - <<'PY'
import random, zipfile
W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
REL = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PKG = "http://schemas.openxmlformats.org/package/2006"
random.seed(6)
words = ["".join(random.choices("etaoinshrdlucmfw", k=random.randint(2, 9))) for _ in range(4000)]
def run(n, look=""):
    return f'<w:r w:rsidR="00{random.getrandbits(24):06X}">{look}<w:t xml:space="preserve">{" ".join(random.choices(words, k=n))} </w:t></w:r>'
def paragraph(i):
    if i % 25 == 0:
        return f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run(4)}</w:p>'
    return f'<w:p w:rsidR="00{random.getrandbits(24):06X}"><w:pPr><w:jc w:val="both"/></w:pPr>{run(30)}{run(3, "<w:rPr><w:b/></w:rPr>")}{run(27)}</w:p>'
def save(name, paragraphs):
    def rels(kind, target):
        return f'<Relationships xmlns="{PKG}/relationships"><Relationship Id="rId1" Type="{REL}/{kind}" Target="{target}"/></Relationships>'
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as z:
        z.writestr("[Content_Types].xml", f'<Types xmlns="{PKG}/content-types"><Override PartName="/word/document.xml" '
                   'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>')
        z.writestr("_rels/.rels", rels("officeDocument", "word/document.xml"))
        z.writestr("word/_rels/document.xml.rels", rels("styles", "styles.xml"))
        z.writestr("word/styles.xml", f'<w:styles xmlns:w="{W}"><w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style></w:styles>')
        z.writestr("word/document.xml", f'<w:document xmlns:w="{W}"><w:body>{"".join(paragraphs)}</w:body></w:document>')
for count in 5_000, 50_000:
    text = [paragraph(i) for i in range(count)]
    save(f"before{count}.docx", text)
    for i in random.sample(range(count), 5):
        text[i] = text[i].replace(" </w:t>", " or not </w:t>", 1)
    text.insert(count // 3, paragraph(1))
    text.insert(count // 2, text.pop(11))
    del text[count - 12]
    save(f"after{count}.docx", text)
PY

for count in 5000 50000; do
	"$DOCKET" diff "before$count.docx" "after$count.docx" --stat | grep -qF '~5 +1 -1 →1'
done
row "\`diff\`, 5,000 paragraphs of Word, 8 changed" "\`pandoc -t plain\` on both" \
	"$(ratio "$DOCKET diff before5000.docx after5000.docx" \
		"sh -c 'pandoc -t plain before5000.docx && pandoc -t plain after5000.docx'")" 0.2
row "\`diff\`, 50,000 paragraphs" "5,000" \
	"$(ratio "$DOCKET diff before50000.docx after50000.docx" "$DOCKET diff before5000.docx after5000.docx")" 12
row "A frame of a document of 50,000 paragraphs" "one of 50" "$(go_ratio ./diffview/blockview 'BenchmarkFrame$' paragraphs=50000 paragraphs=50)" 2
