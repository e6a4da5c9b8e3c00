package stored

// A Baseline is how far a reviewer has followed the changes made outside Docket.
type Baseline struct {
	// State is the workspace as it was after the log's event Seq.
	State Hash `json:"state"`
	Seq   int  `json:"seq"`
	// Unseen are the changes made outside Docket before then that they have not marked as seen.
	Unseen []FileChange `json:"unseen,omitempty"`
}
