package ooxml

import (
	"path"
	"strings"
)

// A Rel is a relationship from one part to another, or to something outside the file.
type Rel struct {
	ID string
	// Type is the last word of the type's URI, such as "worksheet", which Strict
	// and transitional files share. A URI that is not Office's is given whole.
	Type string
	// Target is the name of a part, spelled as Parts spells it; or, if External,
	// the address as it was written. The part may be missing.
	Target   string
	External bool
}

// Rels are the relationships of one part, in the order of the file.
type Rels []Rel

// ByID returns the relationship with an id.
func (rs Rels) ByID(id string) (Rel, bool) {
	for _, r := range rs {
		if r.ID == id {
			return r, true
		}
	}
	return Rel{}, false
}

// First returns the first relationship of a type that leads to a part.
func (rs Rels) First(relType string) (Rel, bool) {
	for _, r := range rs {
		if r.Type == relType && !r.External {
			return r, true
		}
	}
	return Rel{}, false
}

// RelsPart names the part that holds a part's relationships; "" is the package itself.
func RelsPart(part string) string {
	dir, file := path.Split(part)
	return dir + "_rels/" + file + ".rels"
}

// Rels returns a part's relationships, which may be none; "" is the package itself.
func (p *Package) Rels(part string) (Rels, error) {
	if !p.Has(RelsPart(part)) {
		return nil, nil
	}
	root, err := p.Tree(RelsPart(part))
	if err != nil {
		return nil, err
	}
	var rels Rels
	for n := range root.All("Relationship") {
		r := Rel{
			ID:       n.Attr("Id"),
			Type:     relType(n.Attr("Type")),
			Target:   n.Attr("Target"),
			External: strings.EqualFold(n.Attr("TargetMode"), "External"),
		}
		if !r.External {
			r.Target = p.resolve(part, r.Target)
		}
		rels = append(rels, r)
	}
	return rels, nil
}

func relType(uri string) string {
	if short := shortSpace(uri); Foreign(short) || !strings.Contains(short, ":") && strings.ContainsAny(path.Dir(short), "0123456789") {
		return uri
	}
	switch name := path.Base(uri); name {
	case "extendedProperties", "customProperties": // Strict spells these two otherwise.
		return strings.Replace(name, "P", "-p", 1)
	default:
		return name
	}
}

// RelsSource is the inverse of RelsPart.
func RelsSource(part string) (string, bool) {
	dir, file := path.Split(part)
	if !strings.HasSuffix(strings.ToLower("/"+dir), "/_rels/") || !strings.HasSuffix(strings.ToLower(file), ".rels") {
		return "", false
	}
	return dir[:len(dir)-len("_rels/")] + file[:len(file)-len(".rels")], true
}

// BareAddress is a link's address as people write it in a text.
func BareAddress(address string) string {
	address = strings.ToLower(address)
	for _, scheme := range []string{"mailto:", "https://", "http://"} {
		address = strings.TrimPrefix(address, scheme)
	}
	return strings.TrimSuffix(address, "/")
}

func (p *Package) resolve(from, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if !strings.HasPrefix(target, "/") {
		target = "/" + path.Dir(from) + "/" + target
	}
	target = path.Clean(target)[1:]
	if f := p.files[key(target)]; f != nil {
		return f.Name
	}
	return target
}
