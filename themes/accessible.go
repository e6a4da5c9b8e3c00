package themes

// colorBlind sets blue against orange where a palette has green against red, and
// gives up blue elsewhere, so that nothing else passes for an addition.
func colorBlind(p palette, darkBackground bool) palette {
	pick := func(onDark, onLight depthColors) depthColors {
		if darkBackground {
			return onDark
		}
		return onLight
	}
	blue := pick(depthColors{"#6cb6ff", "75", "12"}, depthColors{"#0550ae", "25", "4"})
	orange := pick(depthColors{"#ff9a4d", "208", "11"}, depthColors{"#a84300", "130", "3"})
	p.inks[Added], p.inks[Good] = blue, blue
	p.inks[Removed], p.inks[Danger], p.inks[Warning] = orange, orange, orange
	p.inks[Changed] = pick(depthColors{"#fff3b0", "229", ""}, depthColors{"#3d3000", "236", ""})
	p.inks[Accent] = pick(depthColors{"#e3d7ff", "189", "13"}, depthColors{"#4b2a66", "53", "5"})
	p.papers[AddedLine] = pick(depthColors{"#12294a", "235", ""}, depthColors{"#e0efff", "195", ""})
	p.papers[AddedWord] = pick(depthColors{"#174ea0", "25", ""}, depthColors{"#a5d0ff", "153", ""})
	p.papers[RemovedLine] = pick(depthColors{"#38250f", "235", ""}, depthColors{"#fff0d6", "230", ""})
	p.papers[RemovedWord] = pick(depthColors{"#7a4300", "94", ""}, depthColors{"#ffc470", "222", ""})
	p.papers[Cursor] = pick(depthColors{"#4a4f58", "239", ""}, depthColors{"#cfd3d9", "251", ""})
	return p
}

// highContrast keeps all text at 7 to 1 or more, and sets what is picked out in
// solid blocks.
func highContrast(darkBackground bool) palette {
	var p palette
	// Each row has a colour for a dark background, then one for a light background.
	side, solidInk := 1, depthColors{"#ffffff", "231", ""}
	if darkBackground {
		side, solidInk = 0, depthColors{"#000000", "16", ""}
	}
	for _, row := range []struct {
		inks   []Ink
		shades [2]depthColors
	}{
		{[]Ink{Text, Border}, [2]depthColors{{"#ffffff", "231", "15"}, {"#000000", "16", "0"}}},
		{[]Ink{Muted, Comment}, [2]depthColors{{"#dadee5", "253", "15"}, {"#30343b", "236", "0"}}},
		{[]Ink{Accent, Function}, [2]depthColors{{"#a8d8ff", "153", "14"}, {"#002f9e", "19", "4"}}},
		{[]Ink{Added, Good}, [2]depthColors{{"#7dffa0", "120", "10"}, {"#004a14", "22", "2"}}},
		{[]Ink{Removed, Danger}, [2]depthColors{{"#ffc2bd", "217", "9"}, {"#86000f", "88", "1"}}},
		{[]Ink{Changed, Warning, Number}, [2]depthColors{{"#ffe750", "227", "11"}, {"#5e3200", "52", "5"}}},
		{[]Ink{Derived, Type, String}, [2]depthColors{{"#8cf5ff", "123", "14"}, {"#00434d", "17", "4"}}},
		{[]Ink{Keyword}, [2]depthColors{{"#efcdff", "225", "13"}, {"#56108f", "54", "5"}}},
	} {
		for _, ink := range row.inks {
			p.inks[ink] = row.shades[side]
		}
	}
	for paper, shades := range map[Paper][2]depthColors{
		AddedLine:   {{"#00300f", "234", ""}, {"#dcffe2", "194", ""}},
		RemovedLine: {{"#47000a", "234", ""}, {"#ffe6e3", "224", ""}},
		IdleCursor:  {{"#333944", "237", ""}, {"#dcdfe5", "253", ""}},
		Bar:         {{"#262b34", "235", ""}, {"#e9ecf0", "255", ""}},
	} {
		p.papers[paper] = shades[side]
	}
	for paper, like := range map[Paper]Ink{AddedWord: Added, RemovedWord: Removed, Cursor: Accent, Selection: Keyword, Match: Changed, Alert: Warning} {
		p.papers[paper], p.inksOn[paper] = p.inks[like], solidInk
	}
	return p
}
