package splice

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"docket/parsers/ooxml"
	"docket/parsers/ops"
	"docket/parsers/sample/pptxwrite"
)

// mainTypes has the content type that PowerPoint wants of a file with each extension.
var mainTypes = map[string]string{
	".pptx": typePrefix + "presentationml.presentation.main+xml",
	".ppsx": typePrefix + "presentationml.slideshow.main+xml",
	".potx": typePrefix + "presentationml.template.main+xml",
	".pptm": "application/vnd.ms-powerpoint.presentation.macroEnabled.main+xml",
	".ppsm": "application/vnd.ms-powerpoint.slideshow.macroEnabled.main+xml",
	".potm": "application/vnd.ms-powerpoint.template.macroEnabled.main+xml",
}

// create makes a deck with no slides, or a copy of a template with the slides that it has.
func create(op ops.Op) ([]byte, error) {
	if op.Name != "" {
		return nil, errors.New(`a new deck takes no "name"`)
	}
	data := pptxwrite.Deck{}.Bytes()
	if op.Source != nil {
		data = op.Source.Data
	}
	f, err := openFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be a deck's template: %w", op.From, err)
	}
	main, extension := f.pkg.Main(), strings.ToLower(path.Ext(op.Path))
	if f.target(main, "vbaProject") != "" && strings.HasSuffix(extension, "x") {
		return nil, fmt.Errorf("%s has macros, which a %s file cannot hold: name the new one .pptm", op.Source.Path, extension)
	} else if mainTypes[extension] == "" || mainTypes[extension] == f.pkg.ContentType(main) {
		return data, nil
	}
	f.types[main] = mainTypes[extension]
	f.writeTypes(nil)
	types := f.read(ooxml.ContentTypesPart)
	if f.err != nil {
		return nil, f.err
	}
	return f.pkg.Rewrite(map[string][]byte{ooxml.ContentTypesPart: types})
}
