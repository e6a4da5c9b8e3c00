package blockdiff

import (
	"fmt"
	"slices"
	"strings"

	"docket/parsers/doc"
	"docket/parsers/shape/blocks"
)

// A finding is one kind of difference that is summed up, and where it was met.
type finding struct {
	class blocks.Class
	name  string
	// op is "" if name is a whole sentence.
	op     doc.Op
	places []blocks.Place
}

type findings []*finding

// add notes a difference in a block or, if that is nil, in the file.
func (fs *findings) add(class blocks.Class, name string, op doc.Op, b *blocks.Block) {
	i := slices.IndexFunc(*fs, func(f *finding) bool { return f.class == class && f.name == name && f.op == op })
	if i < 0 {
		i, *fs = len(*fs), append(*fs, &finding{class: class, name: name, op: op})
	}
	(*fs)[i].addPlace(b.Home())
}

func (f *finding) addPlace(place blocks.Place) {
	if place.Unit == "" {
		return
	}
	if n := len(f.places) - 1; n >= 0 && f.places[n].Unit == place.Unit && place.N >= f.places[n].N && place.N <= f.places[n].End()+1 {
		f.places[n] = f.places[n].Through(place)
	} else if !slices.Contains(f.places[max(0, n-mostPlaces):], place) {
		f.places = append(f.places, place)
	}
}

const mostPlaces = 4

// where is " (para:3, para:7-9)", or "".
func (f *finding) where() string {
	if len(f.places) == 0 {
		return ""
	}
	var names []string
	for _, p := range f.places[:min(len(f.places), mostPlaces)] {
		names = append(names, p.String())
	}
	if rest := len(f.places) - mostPlaces; rest > 0 {
		return fmt.Sprintf(" (%s and %s)", strings.Join(names, ", "), blocks.Counted(rest, "more place"))
	}
	return " (" + strings.Join(names, ", ") + ")"
}

func (f *finding) why() string {
	if f.op == "" {
		return f.name + f.where()
	}
	verb := " changed"
	if f.op != doc.OpChange {
		verb = " were "
		if article, _, _ := strings.Cut(f.name, " "); article == "a" || article == "an" || article == "the" || article == "something" {
			verb = " was "
		}
		verb += map[doc.Op]string{doc.OpAdd: "added", doc.OpRemove: "removed"}[f.op]
	}
	return f.name + verb + f.where() + "; not compared"
}
