package ipynb

import (
	"cmp"
	"encoding/base64"
	"errors"
	"image"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"docket/parsers/shape/blocks"
)

const (
	plainText = "text/plain"
	// longestForm is the most bytes of HTML, JSON and the like that are worth showing as lines.
	longestForm = 32 << 10
)

// colours matches the sequences that colour a traceback. Any other stays, to be shown as a mark.
var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

func readOutputs(outputs []any, place blocks.Place) *blocks.Block {
	group := &blocks.Block{Kind: blocks.Group, What: partOutput, Place: place, Labels: []string{partOutput}}
	var own props
	var stream *blocks.Block
	var written strings.Builder
	flush := func() {
		if stream != nil {
			fill(stream, written.String())
		}
		stream = nil
		written.Reset()
	}
	for _, value := range outputs {
		fields, ok := value.(map[string]any)
		if !ok {
			own.unfamiliar(value)
			continue
		}
		output := object(fields)
		switch kind := output.text("output_type", &own); kind {
		case "stream":
			// How a stream is cut into pieces differs from run to run.
			if name := output.text("name", &own) + output.text("stream", &own); stream == nil || stream.Title != name {
				flush()
				stream = lines(name, "")
				group.Children = append(group.Children, stream)
			}
			written.WriteString(output.text("text", &own))
		case "error", "pyerr":
			flush()
			group.Children = append(group.Children, failure(output, &own))
		default:
			flush()
			group.Children = append(group.Children, display(output, kind, &own)...)
		}
		output.rest(&own)
	}
	flush()
	group.Props = own
	return group
}

func lines(title, language string) *blocks.Block {
	return &blocks.Block{Kind: blocks.Lines, What: partOutput, Title: title, Language: language,
		Props: []blocks.Prop{{Name: blocks.PropType, Value: title}}}
}

func fill(b *blocks.Block, text string) *blocks.Block {
	b.Text = strings.TrimSuffix(text, "\n")
	if strings.Contains(text, "\x1b") {
		b.Text = colours().ReplaceAllString(b.Text, "")
	}
	b.Props = append(b.Props, blocks.Prop{Class: blocks.Minor, Name: "the colours or the last line break of an output", Value: text})
	return b
}

func failure(output object, own *props) *blocks.Block {
	var trace []string
	for _, line := range output.list("traceback", own) {
		trace = append(trace, cmp.Or(asString(line), strings.Trim(spell(line), `"`)))
	}
	text := strings.Join(trace, "\n")
	name := output.text("ename", own)
	verdict := name + ": " + output.text("evalue", own)
	if text == "" || !strings.Contains(text, name) {
		text = strings.TrimPrefix(text+"\n"+verdict, "\n")
	}
	b := fill(lines("error", ""), text)
	b.Props = append(b.Props, blocks.Prop{Class: blocks.Minor, Name: "the name of an error", Value: verdict})
	return b
}

// display reads a result, which may have several forms.
func display(output object, kind string, own *props) []*blocks.Block {
	forms := output.object("data", own)
	for short, mime := range map[string]string{
		"text": plainText, "html": "text/html", "latex": "text/latex", "markdown": "text/markdown", "svg": "image/svg+xml", "png": "image/png",
		"jpeg": "image/jpeg", "json": "application/json", "javascript": "application/javascript", "pdf": "application/pdf",
	} {
		if _, taken := forms[mime]; !taken && output[short] != nil {
			forms[mime] = output.take(short)
		}
	}
	if kind == "pyout" {
		kind = "execute_result"
	}
	upkeep := props{
		{Class: blocks.Upkeep, Name: counts, Value: digest([]any{output.take("execution_count"), output.take("prompt_number")})},
		{Class: blocks.Upkeep, Name: "output metadata", Value: digest([]any{kind, output.object("metadata", own), output.take("transient")})},
	}
	made := bundle(forms, own)
	if len(made) == 0 {
		made = []*blocks.Block{lines("nothing to show", "")}
	}
	made[0].Props = append(made[0].Props, upkeep...)
	return made
}

// bundle returns the forms of one thing: its plain text, then its pictures and the rest.
func bundle(forms object, own *props) []*blocks.Block {
	var made []*blocks.Block
	_, hasPlain := forms[plainText]
	plain := forms.text(plainText, own)
	hasPicture := false
	for _, mime := range slices.Sorted(maps.Keys(forms)) {
		text, isText := joined(forms[mime])
		if _, isString := forms[mime].(string); !isText || !isString && strings.HasSuffix(mime, "json") {
			text = spell(forms[mime])
		}
		_, kind, _ := strings.Cut(mime, "/")
		switch {
		case strings.HasPrefix(mime, "image/") || mime == "application/pdf":
			made, hasPicture = append(made, figure(mime, text)), true
		case len(text) > longestForm:
			b := lines(kind+", too long to show", "")
			b.Unlisted, b.Props[0].Value = true, mime
			b.Props = append(b.Props, blocks.Prop{Class: blocks.Opaque, Name: "an output in " + mime, Value: digest(text)})
			made = append(made, b)
		default:
			b := fill(lines(kind, kind[strings.LastIndexByte(kind, '+')+1:]), text)
			b.Unlisted, b.Props[0].Value = hasPlain && kind != "markdown" && kind != "latex", mime
			made = append(made, b)
		}
	}
	// Beside a picture, the text is only a stand-in such as <Figure size 640x480>.
	if hasPicture && strings.HasPrefix(plain, "<") && !strings.Contains(plain, "\n") {
		first := made[slices.IndexFunc(made, func(b *blocks.Block) bool { return b.Kind == blocks.Figure })]
		first.Props = append(first.Props, blocks.Prop{Class: blocks.Upkeep, Name: "the stand-in text of pictures", Value: plain})
	} else if hasPlain {
		made = slices.Insert(made, 0, fill(lines("result", ""), plain))
	}
	return made
}

func figure(mime, encoded string) *blocks.Block {
	content := sync.OnceValues(func() ([]byte, error) {
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "="))
	})
	return &blocks.Block{
		Kind: blocks.Figure, What: "picture", Title: mime, Labels: []string{"picture"},
		Props: []blocks.Prop{{Name: blocks.PropType, Value: mime}},
		Picture: &blocks.Picture{
			Sum: sync.OnceValues(func() (string, error) {
				if data, err := content(); err == nil {
					return digest(data), nil
				}
				return digest([]string{encoded}), nil
			}),
			Load: func() (image.Image, error) {
				data, err := content()
				switch {
				case strings.HasSuffix(mime, "+xml"):
					return nil, blocks.ErrNotDrawn
				case err != nil:
					return nil, errors.New("it is not valid base64")
				}
				return blocks.Decode(data)
			},
		},
	}
}

// attachments returns the pictures that a markdown cell carries.
func attachments(files object, own *props) []*blocks.Block {
	var made []*blocks.Block
	for _, name := range slices.Sorted(maps.Keys(files)) {
		own.add(blocks.Reported, "attachment", name)
		for _, b := range bundle(files.object(name, own), own) {
			b.Title = name
			made = append(made, b)
		}
	}
	return made
}
