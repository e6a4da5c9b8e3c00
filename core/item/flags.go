package item

import "slices"

// Flags of an edit as a whole, beside those of its changes.
const (
	// FlagConfig is an edit to what steers Docket itself.
	FlagConfig = "config"
	// FlagUnseen is an edit with a part that changed and was not compared.
	FlagUnseen = "unseen"
	// FlagSensitive is an edit to a file that is ignored, or is plainly a secret.
	FlagSensitive = "sensitive"
	// FlagRunsCode is an edit to settings that start programs.
	FlagRunsCode = "runs-code"
	// FlagSignatureLost is an edit to a file that was signed.
	FlagSignatureLost = "signature-lost"
	// FlagReverted is an approved edit, some of which a later save has taken back.
	FlagReverted = "reverted"
)

// cautions word the flags that call for a second look, the gravest first.
var cautions = [][2]string{
	{FlagConfig, "it changes Docket's own settings, policy or checks, or which files it looks at"},
	{FlagRunsCode, "it changes settings that make other programs run commands"},
	{FlagSensitive, "it touches a file that is ignored, or that holds passwords or keys"},
	{FlagSignatureLost, "a signed file changes, so its signature no longer holds"},
	{"macro", "macros change"},
	{"content-lost", "content is lost"},
	{"new-error", "a cell now shows an error"},
	{"figures-moved", "figures now stand with other labels"},
	{"formula-to-constant", "a formula becomes a fixed value"},
	{"range-not-extended", "a total, chart or rule misses a new row or column"},
	{"not-adjusted", "a formula, chart or rule was not adjusted when cells moved"},
	{"pivot-stale", "a pivot table is out of date"},
	{"not-an-array", "a formula is not stored as the array formula that it needs to be"},
	{"inconsistent-formula", "a formula differs from its neighbours"},
	{"type-changed", "a value changes its type"},
	{"external-link", "a link to another file changes"},
	{"untracked", "a change is not tracked, though others are"},
	{"field-result", "a field will put its own value back"},
	{"hidden", "hidden content changes"},
	{"off-slide", "something is off its slide"},
}

// Cautions say in words what the item's flags warn of.
func (i *Item) Cautions() []string {
	var words []string
	for _, caution := range cautions {
		if slices.Contains(i.Flags, caution[0]) {
			words = append(words, caution[1])
		}
	}
	return words
}
