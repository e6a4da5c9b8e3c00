package splice

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
)

const threadedSpace = "http://schemas.microsoft.com/office/powerpoint/2018/8/main"

// A remark is a comment to be written.
type remark struct {
	author, date, text string
	// x and y are in eighths of a point.
	x, y int
}

// comment adds one of the kind that the deck has: threaded, or of the kind that every program reads.
func (d *draft) comment(op ops.Op) error {
	at, err := d.find(op.At)
	if err != nil {
		return err
	}
	r := remark{author: cmp.Or(d.job.Author, "Docket"), date: d.job.Time.UTC().Format("2006-01-02T15:04:05.000"), text: strings.Join(op.Text, "\n"), x: 10, y: 10}
	if at.onSlide() {
		r.x, r.y = int(8*at.Shape.Frame.X), int(8*at.Shape.Frame.Y)
	}
	if op.Copy != nil {
		if r, err = d.importRemark(op); err != nil {
			return err
		}
	}
	if d.edit(at); d.target(d.pkg.Main(), "authors") != "" && !strings.HasPrefix(d.contentType(d.target(at.slide.part, "comments")), typePrefix) {
		d.addThreaded(at, r)
	} else {
		d.addComment(at.slide.part, r)
	}
	return nil
}

// importRemark reads the comment of another version whose index is the operation's Name.
func (d *draft) importRemark(op ops.Op) (r remark, err error) {
	c, from, err := d.origin(op)
	if err != nil {
		return r, err
	}
	index, _ := strconv.Atoi(op.Name)
	var all []*ooxml.Node
	for n := range c.from.part(from.Shape.TextPart).root.All("cm") {
		all = slices.AppendSeq(append(all, n), n.Child("replyLst").All("reply"))
	}
	if index >= len(all) {
		return r, errors.New("the slide's comments are of two kinds")
	}
	n := all[index]
	r = remark{date: cmp.Or(n.Attr("dt"), n.Attr("created")), x: whole(n.Child("pos"), "x"), y: whole(n.Child("pos"), "y")}
	for _, kind := range []string{"commentAuthors", "authors"} {
		if list := c.from.target(c.from.pkg.Main(), kind); list != "" {
			for _, author := range c.from.part(list).root.Children {
				if author.Attr("id") == n.Attr("authorId") {
					r.author = author.Attr("name")
				}
			}
		}
	}
	r.text = strings.TrimPrefix(from.Shape.Paragraphs[index].Text, r.author+": ")
	return r, nil
}

func initials(name string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(name) {
		b.WriteString(strings.ToUpper(string([]rune(word)[0])))
	}
	return ooxml.Escape(b.String())
}

// needList opens the part that a relationship leads to, and adds an empty one if there is none.
func (d *draft) needList(source, kind, stem, root string) *part {
	name := d.target(source, kind)
	if name == "" {
		name = d.add(stem, "presentationml."+kind, []byte(header+"<p:"+root+d.spaces.declared()+"/>"))
		d.relate(source, kind, name)
	}
	return d.fresh(name)
}

func (d *draft) addComment(slide string, r remark) {
	authors, list := d.needList(d.pkg.Main(), "commentAuthors", "commentAuthors", "cmAuthorLst"), d.needList(slide, "comments", "comments/comment", "cmLst")
	if d.err != nil {
		return
	}
	id, index := 0, 0
	for author := range authors.root.All("cmAuthor") {
		if author.Attr("name") == r.author {
			id, index = whole(author, "id"), whole(author, "lastIdx")+1
			authors.setAttrs(author, "lastIdx", strconv.Itoa(index))
			break
		}
		id = max(id, whole(author, "id")+1)
	}
	if index == 0 {
		index = 1
		authors.AddChild(authors.root, fmt.Sprintf(`<%scmAuthor id="%d" name="%s" initials="%s" lastIdx="1" clrIdx="%[2]d"/>`, authors.Prefix(authors.root), id, ooxml.Escape(r.author), initials(r.author)))
	}
	list.AddChild(list.root, withAttrs(fmt.Sprintf(`<%[1]scm authorId="%[2]d" idx="%[3]d"><%[1]spos x="%[4]d" y="%[5]d"/><%[1]stext>%[6]s</%[1]stext></%[1]scm>`,
		list.Prefix(list.root), id, index, r.x, r.y, ooxml.Escape(r.text)), "dt", r.date))
}

// guid stands for some values, so that the same change always gives the same bytes.
func guid(values ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(values, "\x00")))
	return fmt.Sprintf("{%X-%X-%X-%X-%X}", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func (d *draft) addThreaded(at place, r remark) {
	authors, id := d.fresh(d.target(d.pkg.Main(), "authors")), guid(r.author)
	if d.err != nil {
		return
	}
	if i := slices.IndexFunc(authors.root.Children, func(n *ooxml.Node) bool { return n.Attr("name") == r.author }); i >= 0 {
		id = authors.root.Children[i].Attr("id")
	} else {
		authors.AddChild(authors.root, fmt.Sprintf(`<%sauthor id="%s" name="%s" initials="%s" userId="%[3]s" providerId="None"/>`, authors.Prefix(authors.root), id, ooxml.Escape(r.author), initials(r.author)))
	}
	name := d.target(at.slide.part, "comments")
	if name == "" {
		name = d.addLike(path.Join(path.Dir(d.pkg.Main()), "comments/modernComment.xml"), "application/vnd.ms-powerpoint.comments+xml",
			[]byte(header+`<p188:cmLst xmlns:p188="`+threadedSpace+`"/>`))
		link := d.relsOf(at.slide.part).add(rel{ooxml.Rel{Type: "comments", Target: name}, relsOfNewer + "comments"})
		p := d.part(at.slide.part)
		ext := `<p:ext uri="{6950BFC3-D8DA-4A85-94F7-54DA5524770B}"><p188:commentRel xmlns:p188="` + threadedSpace + `" r:id="` + link.ID + `"/></p:ext>`
		if list := p.root.Child("extLst"); list != nil {
			p.AddChild(list, p.declare(ext, d.spaces.prefixes()))
		} else {
			p.AddChild(p.root, p.declare(`<p:extLst>`+ext+`</p:extLst>`, d.spaces.prefixes()))
		}
	}
	list := d.fresh(name)
	var lines strings.Builder
	for line := range strings.SplitSeq(r.text, "\n") {
		lines.WriteString("<a:p>" + writeRuns("a:", "", line) + "</a:p>")
	}
	list.AddChild(list.root, list.declare(fmt.Sprintf(`<%[1]scm id="%[2]s" authorId="%[3]s" created="%[4]s">`+
		`<pc:sldMkLst xmlns:pc="http://schemas.microsoft.com/office/powerpoint/2013/main/command"><pc:docMk/><pc:sldMk cId="%[5]s" sldId="%[6]s"/></pc:sldMkLst>`+
		`<%[1]stxBody><a:bodyPr/><a:lstStyle/>%[7]s</%[1]stxBody></%[1]scm>`, list.Prefix(list.root), guid(r.author, r.date, r.text, at.slide.id, strconv.Itoa(len(list.root.Children))),
		ooxml.Escape(id), ooxml.Escape(r.date), ooxml.Escape(cmp.Or(at.Slide.Origin, "0")), ooxml.Escape(at.slide.id), lines.String()), d.spaces.prefixes()))
}

// dropComments takes all comments off a slide.
func (d *draft) dropComments(slide string) {
	if d.target(slide, "comments") == "" {
		return
	}
	d.unrelate(slide, func(r *rel) bool { return r.Type == "comments" })
	p := d.fresh(slide)
	for ext := range p.root.Child("extLst").All("ext") {
		if ext.Child("commentRel") != nil {
			p.remove(ext)
		}
	}
}
