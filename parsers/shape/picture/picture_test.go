package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"docket/parsers/doc"
)

// scene is a gradient with black patches.
func scene(patches ...image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 240, 120))
	for y := range 120 {
		for x := range 240 {
			img.SetNRGBA(x, y, color.NRGBA{uint8(x), uint8(2 * y), 200, 255})
		}
	}
	for _, p := range patches {
		draw.Draw(img, p, image.Black, image.Point{}, draw.Src)
	}
	return img
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func asPNG(img image.Image, level png.CompressionLevel) []byte {
	var b bytes.Buffer
	must((&png.Encoder{CompressionLevel: level}).Encode(&b, img))
	return b.Bytes()
}

func asJPEG(img image.Image, quality int) []byte {
	var b bytes.Buffer
	must(jpeg.Encode(&b, img, &jpeg.Options{Quality: quality}))
	return b.Bytes()
}

// asGIF has a frame for each shade.
func asGIF(delay int, shades ...uint8) []byte {
	var g gif.GIF
	for _, shade := range shades {
		frame := image.NewPaletted(image.Rect(0, 0, 16, 16), palette.WebSafe)
		frame.Pix[0] = shade
		g.Image, g.Delay = append(g.Image, frame), append(g.Delay, delay)
	}
	var b bytes.Buffer
	must(gif.EncodeAll(&b, &g))
	return b.Bytes()
}

func chunk(name, body string) []byte {
	c := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name+body...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

const afterHeader = 33

func turned(data []byte, orientation byte) []byte {
	exif := "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00"
	return slices.Concat(data[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), data[2:])
}

func parse(t *testing.T, data []byte) *Picture {
	t.Helper()
	p, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func said(d *Diff) string {
	var all []string
	for _, c := range append(slices.Collect(d.Changes()), d.Notes()...) {
		all = append(all, c.Detail)
	}
	for _, u := range d.Unseen() {
		all = append(all, u.Part+": "+u.Why)
	}
	return strings.Join(all, " ")
}

func TestWhatDiffers(t *testing.T) {
	plain, patch := asPNG(scene(), 0), image.Rect(200, 10, 220, 30)
	clearPixel := func(c color.NRGBA) []byte {
		img := scene()
		img.SetNRGBA(0, 0, c)
		return asPNG(img, 0)
	}
	for name, c := range map[string]struct {
		before, after []byte
		want          string
		fate          doc.Fate
	}{
		"nothing":      {plain, plain, "", doc.Kept},
		"a patch":      {plain, asPNG(scene(patch), 0), "1% of the pixels differ, at the top right (20 × 20 from x 200, y 10).", doc.Altered},
		"one pixel":    {plain, asPNG(scene(image.Rect(0, 119, 1, 120)), 0), "1 pixel differs, at the bottom left (1 × 1 from x 0, y 119).", doc.Altered},
		"two patches":  {plain, asPNG(scene(patch, image.Rect(5, 90, 9, 99)), 0), "in 2 regions.", doc.Altered},
		"size":         {plain, asPNG(scene().SubImage(patch), 0), "The size changed from 240 × 120 to 20 × 20", doc.Altered},
		"compression":  {plain, asPNG(scene(), png.NoCompression), "saved again: its bytes differ, and no pixel does", doc.Kept},
		"a caption":    {plain, slices.Insert(slices.Clone(plain), afterHeader, chunk("tEXt", "Author\x00Ann")...), "text: details stored", doc.Kept},
		"later frames": {plain, slices.Insert(slices.Clone(plain), afterHeader, chunk("acTL", "12345678")...), "the animation after", doc.Altered},
		"a trailer":    {plain, append(slices.Clone(plain), "more"...), "data after the end", doc.Kept},
		"under clear":  {clearPixel(color.NRGBA{R: 1}), clearPixel(color.NRGBA{R: 2}), "under transparent pixels", doc.Kept},
		"quality":      {asJPEG(scene(), 90), asJPEG(scene(), 70), "differ slightly, across the picture.", doc.Altered},
		"and a patch":  {asJPEG(scene(), 90), asJPEG(scene(patch), 70), "clearly at the top right", doc.Altered},
		"kind":         {plain, asJPEG(scene(), 90), "was a PNG and is now a JPEG", doc.Altered},
		"turned":       {asJPEG(scene(), 90), turned(asJPEG(scene(), 90), 6), "from 240 × 120 to 120 × 240", doc.Altered},
		"a frame":      {asGIF(5, 1, 2, 3), asGIF(5, 1, 200, 3), "1 pixel differs in frame 2", doc.Altered},
		"frames":       {asGIF(5, 1, 2), asGIF(5, 1, 2, 3), "frames changed from 2 to 3", doc.Altered},
		"speed":        {asGIF(5, 1, 2), asGIF(9, 1, 2), "speed or repetition", doc.Kept},
	} {
		d := Compare(parse(t, c.before), parse(t, c.after))
		if _, fate := d.Follow(""); !strings.Contains(said(d), c.want) || c.want == "" && said(d) != "" || fate != c.fate {
			t.Errorf("%s: fate %d, and %q; want %d, and %q", name, fate, said(d), c.fate, c.want)
		}
	}
}

func TestAPhotoIsShownTheRightWayUp(t *testing.T) {
	data := asJPEG(scene(image.Rect(0, 0, 16, 16)), 90)
	for orientation, corner := range []image.Point{1: {0, 0}, {239, 0}, {239, 119}, {0, 119}, {0, 0}, {119, 0}, {119, 239}, {0, 239}} {
		if _, _, blue, _ := parse(t, turned(data, byte(orientation))).Image.At(corner.X, corner.Y).RGBA(); blue > 0x2000 {
			t.Errorf("orientation %d: the black corner is not at %v", orientation, corner)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	plain := asPNG(scene(), 0)
	vast := slices.Concat([]byte(pngMagic), chunk("IHDR", "\x00\x01\x00\x00\x00\x01\x00\x00\x08\x02\x00\x00\x00"), plain[afterHeader:])
	long := asGIF(1, 1, 2, 3, 4, 5)
	copy(long[6:], "\x00\x10\x00\x10")
	for _, data := range [][]byte{vast, long} {
		if _, err := Parse(data); !errors.Is(err, doc.ErrLimit) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := Parse(plain[:len(plain)/2]); err == nil || !strings.Contains(err.Error(), "PNG picture is damaged or cut short") {
		t.Errorf("got %v", err)
	}
	if _, err := Parse([]byte("hello")); !errors.Is(err, ErrNotPicture) {
		t.Errorf("got %v", err)
	}
}

func TestAChangedByteIsNeverSilent(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 1))
	small := scene().SubImage(image.Rect(0, 0, 24, 24))
	for _, data := range [][]byte{asPNG(small, 0), turned(asJPEG(small, 80), 3), asGIF(4, 1, 2)} {
		before := parse(t, data)
		for range 300 {
			changed := slices.Clone(data)
			changed[random.IntN(len(data))] ^= 1 << random.IntN(8)
			if after, err := Parse(changed[:len(changed)-random.IntN(2)*random.IntN(len(changed))]); err == nil && said(Compare(before, after)) == "" {
				t.Fatalf("a changed %s gave no change", before.Kind)
			}
		}
	}
}

func TestRecords(t *testing.T) {
	p := parse(t, asGIF(1, 1, 2))
	all, _ := p.Select("")
	if records := slices.Collect(all.Records); len(records) != 1 || records[0].Text != "Picture: GIF, 16 × 16, 2 frames" {
		t.Errorf("got %+v", records)
	}
	if _, err := p.Select("L1"); !errors.Is(err, doc.ErrNoPlace) {
		t.Errorf("got %v", err)
	}
	if added, removed := Compare(nil, p).Stat(), Compare(p, nil).Stat(); added.Added != 1 || removed.Removed != 1 {
		t.Errorf("got %+v and %+v", added, removed)
	}
}
