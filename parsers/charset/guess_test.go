package charset

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func stored(t *testing.T, name, text string) []byte {
	t.Helper()
	data, err := legacyOf(name).NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatalf("%s cannot hold %q", name, text)
	}
	return data
}

func TestLegacyEncodingsAreToldApart(t *testing.T) {
	for name, texts := range map[string][]string{
		Windows1252: {
			"café", "£5", "10 °C", "Größe;Maße", "AÇÃO,SITUAÇÃO", "prix à 5 €", "la casa è già lì", "¿Cuándo? ¡Mañana!", "päämäärä,ääni", "Þórður Guðmundsson",
			"it’s “fine” – really…", "Søren,Müller,José,François,Åsa,Núñez,Zoë,João",
		},
		"Windows-1250": {"Imię;Miejscowość\nMałgorzata;Łódź\nPaweł;Częstochowa", "Příjmení;Město;Částka\nDvořák;Plzeň;5 Kč\nŘezníček;Třebíč;7 Kč"},
		"Windows-1254": {"Adı;Şehir;Açıklama\nAyşe Yılmaz;İstanbul;ödeme alındı"},
		"Windows-1251": {"Товар;Цена\nчай;120,50", "id,city\n1,Москва\n2,Казань", "ИТОГО ПО ДОГОВОРУ", "Прізвище;Місто\nЇжак;Київ"},
		"KOI8-R":       {"Отчёт о продажах за квартал"},
		"Windows-1253": {"Όνομα;Πόλη\nΜαρία;Θεσσαλονίκη"},
		"Windows-1255": {"שם הלקוח,תאריך התשלום,סכום\nדוד לוי,היום,מאה שקלים"},
		"Windows-1256": {"اسم العميل,المدينة,المبلغ"},
		"Windows-874":  {"ชื่อลูกค้า,จำนวนเงิน"},
		"GBK":          {"姓名,部门,金额\n张三,销售,100", "订单编号：A17，已付款。"},
		"Big5":         {"姓名,部門,金額\n陳小明,業務,100"},
		ShiftJIS:       {"氏名,部署,金額\n山田,営業,100", "ｶﾌﾞｼｷｶﾞｲｼｬ ﾔﾏﾀﾞ,100"},
		"EUC-JP":       {"お問い合わせはこちらまで"},
		"EUC-KR":       {"이름,부서,금액\n김민수,영업,100"},
	} {
		for _, text := range texts {
			// What is not ASCII may come late, and the sample may end anywhere.
			for _, whole := range []string{text, strings.Repeat("id,42\n", 3000) + strings.Repeat(text+"\n", 300)} {
				data := stored(t, name, whole)
				r, err := Read(data)
				if err != nil || r.Encoding.Name != name || r.Text != whole {
					t.Errorf("%q in %s is read as %s, %v", text, name, r.Encoding.Name, err)
				} else if again, err := r.Rewrite(whole); err != nil || !bytes.Equal(again, data) {
					t.Errorf("%q in %s is not written as it was: %v", text, name, err)
				}
			}
		}
	}
}

func TestOneSignInEveryRowDoesNotMakeAFileForeign(t *testing.T) {
	for _, sign := range "£€¥°§±×½¼²³µºØ–•\u00a0éàÅ" {
		for _, form := range []string{"%d,%c5\n", "%d %c;7\n", "%d m%c\n", "%d,%cm\n"} {
			text := ""
			for row := range 50 {
				text += fmt.Sprintf(form, row, sign)
			}
			if r, _ := Read(stored(t, Windows1252, text)); r.Text != text {
				t.Errorf("%q is read as %s", text[:8], r.Encoding.Name)
			}
		}
	}
}

func TestACloseGuessIsSaid(t *testing.T) {
	r, _ := Read(stored(t, "Windows-1251", "1,да"))
	if want := "The file does not name its encoding. It was read as Windows-1251, and could be " + r.Rival + "."; r.Rival == "" || r.Doubt() != want {
		t.Errorf("the doubt is %q", r.Doubt())
	}
	if got := r.Labels("да"); !slices.Equal(got, []string{"read as Windows-1251"}) || r.Labels("1") != nil {
		t.Errorf("the labels are %q and %q", got, r.Labels("1"))
	}
	for name, text := range map[string]string{Windows1252: "café crème", "Windows-1251": "Отчёт о продажах за квартал"} {
		if r, _ := Read(stored(t, name, text)); r.Doubt() != "" || r.Labels(text) != nil {
			t.Errorf("%s: %s", text, r.Doubt())
		}
	}
}

func TestADamagedFileLosesNothing(t *testing.T) {
	data := append(stored(t, "GBK", "订单已经付款，请尽快安排发货。\n"), 0xb6)
	r, err := Read(data)
	if again, _ := r.Encoding.Append(nil, r.Text); err != nil || r.Rival != "GBK" || !bytes.Equal(again, data) {
		t.Errorf("it is read as %v, with the rival %q, %v", r.Encoding, r.Rival, err)
	}
}

func TestATextThatWouldBeMisreadIsRefused(t *testing.T) {
	r, _ := Read(stored(t, "Windows-1251", "Москва"))
	if _, err := r.Rewrite("cafй"); err == nil || !strings.Contains(err.Error(), "taken for Windows-1252") {
		t.Errorf("got %v", err)
	}
	if data, err := r.Rewrite("Moscow"); err != nil || string(data) != "Moscow" {
		t.Errorf("got %q, %v", data, err)
	}
}
