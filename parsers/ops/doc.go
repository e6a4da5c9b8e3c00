// Package ops is the one vocabulary in which files are changed, and the engine that
// stands on it. A format supplies three things, in an [Editor]:
//
//	apply   operations on a file give a file             Editor.Splicer, made by [Splice]
//	derive  a comparison gives steps                     Editor.Derive, which returns an [Edit]
//	carry   steps give operations on another version     [Edit.Carry]
//
// Every act is written once, here, on those three:
//
//	stage, amend     [Editor.Apply]
//	rebase, combine  [Editor.Merge]    derive, carry onto the other version, apply
//	trim             [Editor.Trim]     derive, leave some steps out, apply to the base
//	reapply          [Editor.Reapply]  derive from what a library saved, apply to the original
//
// # Adding an operation to a format
//
// Add a row to the table that the format gives to [Splice]: the operation's [Kind], the
// optional fields that it honours, and a function. [Op] says what each field means. The engine has
// validated the operation, refuses any kind or field that the table lacks, numbers the errors, and
// keeps nothing if one operation fails. The function must
//
//   - read its places against the file as the operations before it have left it;
//   - cost little: the file is opened once and saved once, however many operations there are;
//   - leave every byte that it is not asked to change;
//   - give the records that it changes, removes or copies to [Job.Check], and search only through [Matches];
//   - fail with the cause and what would work. A place that is malformed or missing
//     is a doc.BadLocator or a doc.NoPlace, and a kind of place that it does not take is [Op.NotFor].
//
// # Deriving
//
// Derive need not be complete. The engine proves it each time: it applies all the steps to the
// base and compares that with the edit, and whatever differs is a [Leftover]. A merge turns those
// into clashes, a trim keeps them, and a reapply lists them. So a format can learn
// to derive one kind of change at a time, and nothing is ever dropped in silence.
//
// Package order keeps a list of rows, slides, paragraphs or cells as operations rearrange it, and plans the
// carrying of insertions, removals and moves. Package opstest has the properties that every Editor must hold.
// A format's Editor goes in its row of the table in package parsers.
package ops
