package blocks

// Names of props that repeat what is shown of a whole block.
const (
	PropHeading       = "heading level"
	PropType          = "type"
	PropMerge         = "merging"
	PropShownOn       = "pages shown on"
	PropAuthor        = "author"
	PropTrackedFormat = "tracked formatting"
	PropVisibility    = "visibility"
	PropTrackedBreak  = "tracked paragraph break"
)

// Names of the changes to a list paragraph.
const (
	PropListNumber = "list number"
	PropListLevel  = "list level"
)
