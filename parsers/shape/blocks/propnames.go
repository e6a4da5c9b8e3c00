package blocks

// Names of props that repeat what is shown of a whole block.
const (
	PropHeading      = "heading level"
	PropType         = "type"
	PropMerge        = "merging"
	PropShownOn      = "pages shown on"
	PropAuthor       = "author"
	PropTrackedBreak = "tracked paragraph break"
)

// PropListNumber names the change of a paragraph's number.
const PropListNumber = "list number"
