package outline

import (
	"testing"

	"docket/core/withhold"
	"docket/parsers"
	"docket/testdata/corpus"
)

func TestEveryPartOfARealFileCanBeCited(t *testing.T) {
	for _, format := range []string{"xlsx", "docx", "pptx", "ipynb", "csv"} {
		for _, entry := range corpus.Expected(t, format) {
			file := parsers.Parse(entry.File, corpus.Read(t, entry.File), parsers.Options{})
			_, parts := Of(file, withhold.Policy{})
			for _, part := range parts {
				if _, err := file.Select(part.Within); err != nil {
					t.Errorf("%s: %+v: %v", entry.File, part, err)
				}
			}
		}
	}
}
