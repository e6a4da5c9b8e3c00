package grid

// A Pivot is what tells whether a pivot table is as new as the cells that it is made from.
type Pivot struct {
	// RefreshedAt is the file's record of when it last read them.
	RefreshedAt string
	// RefreshesOnOpening is set if Excel reads them again whenever it opens the file.
	RefreshesOnOpening bool
	// Unused has the columns of its source, counted from the first, that it neither shows nor filters by.
	Unused map[int]bool
}
