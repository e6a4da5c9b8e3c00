package stored

import "time"

// A Copy is the record of a working copy.
type Copy struct {
	ID string `json:"id"`
	// Dir starts at the workspace's root, for a copy kept in the store.
	Dir     string    `json:"dir"`
	Agent   string    `json:"agent"`
	Created time.Time `json:"created"`
	// State is the workspace's when the copy was made or refreshed. Manifest is the
	// state that holds the base of each of the copy's files.
	State    Hash `json:"state"`
	Manifest Hash `json:"manifest"`
	// Edit is what was last staged from it.
	Edit string `json:"edit,omitempty"`
	// Partial is set while it is being made or removed. It then holds no work, and may have no states.
	Partial bool `json:"partial,omitempty"`
}
