package stored

// A Finding is one thing that is wrong with a store or an export.
type Finding struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Recover says what to do about it.
	Recover string `json:"recover"`
}
