package picture

import (
	"image"
	"image/png"
	"testing"
)

func FuzzParse(f *testing.F) {
	small := scene().SubImage(image.Rect(0, 0, 9, 9))
	data := asPNG(small, png.DefaultCompression)
	sound, err := Parse(data)
	must(err)
	f.Add(data)
	f.Add(asJPEG(small, 50))
	f.Add([]byte("GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"))
	f.Fuzz(func(t *testing.T, changed []byte) {
		p, err := Parse(changed)
		if err != nil {
			return
		}
		if d := Compare(sound, p); string(changed) != string(data) && d.Stat().Total()+len(d.Notes())+len(d.Unseen()) == 0 {
			t.Error("the bytes differ, and the comparison is silent")
		}
	})
}
