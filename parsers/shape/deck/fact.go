package deck

// What facts are about.
const (
	FactLink    = "link"
	FactAltText = "alt text"
	FactPicture = "picture"
)

// A Fact is something other than its text that is compared of a shape.
type Fact struct {
	What string
	// Label tells it from others of its kind, as a link's words or "title" do.
	Label string
	Text  string
	// Key is equal for equal facts. Text may not be: a slide's number can change.
	Key string
	// Slide is the one that a link leads to, or nil. Key leaves it out.
	Slide *Slide
}

// Name is how the fact is known to a reviewer, as in "alt text title".
func (f *Fact) Name() string {
	switch {
	case f.Label == "":
		return f.What
	case f.What == FactLink:
		return "link on “" + f.Label + "”"
	}
	return f.What + " " + f.Label
}

// Value is the fact's text. A picture's is worked out here, since that means reading it.
func (s *Shape) Value(f *Fact) string {
	switch {
	case f == nil:
		return ""
	case f.What == FactPicture:
		return s.Style.Fill.Image.Text()
	}
	return f.Text
}
