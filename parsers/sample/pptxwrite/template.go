package pptxwrite

import (
	"fmt"
	"strings"
)

const colourMap = `<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" ` +
	`accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>`

// template returns the parts that every deck shares.
func template() []part {
	toMaster := []rel{{"slideMaster", masterPart}}
	return []part{
		{masterPart, "presentationml.slideMaster", master(), []rel{{"slideLayout", titleLayoutPart}, {"slideLayout", contentLayoutPart}, {"theme", themePart}}},
		{titleLayoutPart, "presentationml.slideLayout", titleLayout(), toMaster},
		{contentLayoutPart, "presentationml.slideLayout", contentLayout(), toMaster},
		{notesMasterPart, "presentationml.notesMaster", notesMaster(), []rel{{"theme", notesThemePart}}},
		{themePart, "theme", theme(), nil},
		{notesThemePart, "theme", theme(), nil},
		{propertiesPart, "presentationml.presProps", `<p:presentationPr ` + spaces + `/>`, nil},
	}
}

func background(colour string) string {
	return `<p:bg><p:bgPr>` + fill(colour) + `<a:effectLst/></p:bgPr></p:bg>`
}

func font(size, bold int, colour string) string {
	return fmt.Sprintf(`<a:defRPr sz="%d" b="%d">%s<a:latin typeface="+mn-lt"/></a:defRPr>`, size*100, bold, fill(colour))
}

// styled is the start of a text body that has no bullets.
func styled(anchor, align, font string) string {
	return `<a:bodyPr lIns="0" rIns="0" anchor="` + anchor + `"><a:normAutofit/></a:bodyPr><a:lstStyle><a:lvl1pPr marL="0" indent="0" algn="` + align + `"><a:buNone/>` +
		font + `</a:lvl1pPr></a:lstStyle>`
}

func accentRule(place box, colour string) string {
	return `<p:sp><p:nvSpPr><p:cNvPr id="20" name="Rule"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr><p:spPr>` + place.rectangle() + fill(colour) + `</p:spPr></p:sp>`
}

func master() string {
	const levels, indent = 5, 24 * point
	var body strings.Builder
	for level := 1; level <= levels; level++ {
		fmt.Fprintf(&body, `<a:lvl%[1]dpPr marL="%[2]d" indent="%[3]d"><a:spcBef><a:spcPts val="1000"/></a:spcBef><a:buClr><a:schemeClr val="accent1"/></a:buClr>`+
			`<a:buFont typeface="Arial"/><a:buChar char="•"/>%[4]s</a:lvl%[1]dpPr>`, level, level*indent, -indent, font(max(26-4*level, 16), 0, "tx1"))
	}
	shapes := accentRule(box{margin, 106, 64, 4}, "accent1") +
		placeholder(TitleID, "Title", `type="title"`, box{margin, 32, contentWidth, 70}.rectangle(), styled("b", "l", "")+plain("Title")) +
		placeholder(BodyID, "Content", `type="body" idx="1"`, box{margin, contentTop, contentWidth, contentEnd - contentTop}.rectangle(),
			`<a:bodyPr lIns="0" rIns="0"><a:normAutofit/></a:bodyPr><a:lstStyle/>`+plain("Text")) +
		placeholder(FooterID, "Footer", `type="ftr" idx="3"`, box{margin, 496, 600, 26}.rectangle(), styled("ctr", "l", font(11, 0, "accent6"))+plain("Footer")) +
		placeholder(NumberID, "Slide number", `type="sldNum" idx="4"`, box{slideWidth - margin - 100, 496, 100, 26}.rectangle(),
			styled("ctr", "r", font(11, 0, "accent6"))+slideNumber("‹#›"))
	return `<p:sldMaster ` + spaces + `><p:cSld>` + background("bg1") + shapeTree(shapes) + `</p:cSld>` + colourMap +
		`<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/><p:sldLayoutId id="2147483650" r:id="rId2"/></p:sldLayoutIdLst>` +
		`<p:txStyles><p:titleStyle><a:lvl1pPr>` + font(32, 1, "tx2") + `</a:lvl1pPr></p:titleStyle><p:bodyStyle>` + body.String() + `</p:bodyStyle>` +
		`<p:otherStyle><a:lvl1pPr>` + font(18, 0, "tx1") + `</a:lvl1pPr></p:otherStyle></p:txStyles></p:sldMaster>`
}

func titleLayout() string {
	shapes := accentRule(box{margin, 296, 96, 5}, "accent2") +
		placeholder(TitleID, "Title", `type="ctrTitle"`, box{margin, 130, contentWidth, 156}.rectangle(), styled("b", "l", font(48, 1, "bg1"))+plain("Title")) +
		placeholder(BodyID, "Subtitle", `type="subTitle" idx="1"`, box{margin, 314, contentWidth, 90}.rectangle(), styled("t", "l", font(22, 0, "bg2"))+plain("Subtitle"))
	return `<p:sldLayout ` + spaces + ` showMasterSp="0" type="title" preserve="1"><p:cSld name="Title Slide">` + background("tx2") + shapeTree(shapes) +
		`</p:cSld>` + inheritedColour + `</p:sldLayout>`
}

func contentLayout() string {
	shapes := placeholder(TitleID, "Title", `type="title"`, "", inherited+plain("Title")) +
		placeholder(BodyID, "Content", `idx="1"`, "", inherited+plain("Text")) +
		placeholder(FooterID, "Footer", `type="ftr" idx="10"`, "", inherited+plain("Footer")) +
		placeholder(NumberID, "Slide number", `type="sldNum" idx="11"`, "", inherited+slideNumber("‹#›"))
	return `<p:sldLayout ` + spaces + ` type="obj" preserve="1"><p:cSld name="Title and Content">` + shapeTree(shapes) + `</p:cSld>` + inheritedColour + `</p:sldLayout>`
}

func notesMaster() string {
	shapes := placeholder(2, "Slide image", `type="sldImg" idx="2"`, box{54, 60, 432, 243}.rectangle(), "") +
		placeholder(3, "Notes", `type="body" idx="1"`, box{54, 330, 432, 330}.rectangle(), inherited+plain("Notes"))
	return `<p:notesMaster ` + spaces + `><p:cSld>` + background("bg1") + shapeTree(shapes) + `</p:cSld>` + colourMap +
		`<p:notesStyle><a:lvl1pPr>` + font(12, 0, "tx1") + `</a:lvl1pPr></p:notesStyle></p:notesMaster>`
}

func theme() string {
	var colours strings.Builder
	for _, c := range [][2]string{
		{"dk1", "23303D"}, {"lt1", "FFFFFF"}, {"dk2", "14304F"}, {"lt2", "EDF2F7"},
		{"accent1", "0F7B8A"}, {"accent2", "F0A636"}, {"accent3", "3F8F5B"}, {"accent4", "C5523F"}, {"accent5", "6658A6"}, {"accent6", "6B7A89"},
		{"hlink", "0B62B5"}, {"folHlink", "6658A6"},
	} {
		fmt.Fprintf(&colours, `<a:%[1]s><a:srgbClr val="%[2]s"/></a:%[1]s>`, c[0], c[1])
	}
	const faces = `<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>`
	// PowerPoint wants three of each style: subtle, moderate and intense.
	three := func(list, style string) string {
		return "<a:" + list + ">" + strings.Repeat(style, 3) + "</a:" + list + ">"
	}
	return `<a:theme ` + drawingSpace + ` name="Harbour"><a:themeElements><a:clrScheme name="Harbour">` + colours.String() + `</a:clrScheme>` +
		`<a:fontScheme name="Harbour"><a:majorFont>` + faces + `</a:majorFont><a:minorFont>` + faces + `</a:minorFont></a:fontScheme><a:fmtScheme name="Harbour">` +
		three("fillStyleLst", fill("phClr")) + three("lnStyleLst", `<a:ln w="12700">`+fill("phClr")+`</a:ln>`) +
		three("effectStyleLst", `<a:effectStyle><a:effectLst/></a:effectStyle>`) + three("bgFillStyleLst", fill("phClr")) +
		`</a:fmtScheme></a:themeElements></a:theme>`
}
