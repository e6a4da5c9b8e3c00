package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"docket/core"
	"docket/core/edit"
	"docket/core/gate"
	"docket/core/item"
	"docket/core/read"
	"docket/core/reply"
	"docket/core/room"
	"docket/core/stop"
	"docket/core/stored"
)

// taskArgs are the arguments that every tool takes.
type taskArgs struct {
	Task string `json:"task"`
	Turn int    `json:"turn"`
}

type pageArgs struct {
	Limit  *int   `json:"limit"`
	Cursor string `json:"cursor"`
}

func (p pageArgs) limit() reply.Limit {
	switch {
	case p.Limit == nil:
		return 0
	case *p.Limit <= 0:
		return reply.NoLimit
	}
	return reply.Limit(*p.Limit)
}

// longestWait ends before the 60 seconds after which many clients give up.
const longestWait = 50 * time.Second

// seconds is a wait's length: a number, or a string such as "30s".
type seconds time.Duration

func (s *seconds) UnmarshalJSON(data []byte) error {
	text := string(bytes.Trim(data, `"`))
	length, err := time.ParseDuration(text + "s")
	if bytes.ContainsAny(data, "smh") {
		length, err = time.ParseDuration(text)
	}
	if text == "null" {
		return nil
	}
	*s = seconds(max(time.Millisecond, min(length, longestWait)))
	if length == 0 {
		*s = -1
	}
	return err
}

// or is the length, or a default if none was given.
func (s seconds) or(standard time.Duration) time.Duration {
	return max(0, cmp.Or(time.Duration(s), standard))
}

func tools() []tool { return slices.Concat(evidenceTools(), editTools(), roomTools(), gateTools()) }

func taskField() field   { return text("task", "groups reads, edits and a ledger; default: your name") }
func cursorField() field { return text("cursor", "the next of the page before") }

func evidenceTools() []tool {
	return []tool{{
		"files", "List files, with their hashes.", true,
		[]field{text("glob", "such as *.xlsx or reports/**"), cursorField()},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			pageArgs
			Glob string
		}) (any, error) {
			listing, err := desk.Files.List(args.Glob, "")
			return listing.Page(args.limit(), args.Cursor), err
		}),
	}, {
		"outline", "List a file's sheets, tables, names, charts, slides, layouts, headings or pages. Start here.", true,
		[]field{text("path!", ""), cursorField()},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			pageArgs
			Path string
		}) (any, error) {
			return desk.Files.Outline(args.Path, args.limit(), args.Cursor)
		}),
	}, {
		"read", "Read a file or part of one as records: lines, cells, shapes, paragraphs, pages. Keep the hash (an edit's base) and the cites (its evidence).", true,
		[]field{
			text("place!", "PATH[@HASH][#LOCATOR]. Locators: L12-20, Sheet!B4:D9, B4 (CSV), slide:3, slide:3/shape:7, para:12, page:2, cell:4"),
			{"form", schema{Type: "string", Enum: []string{"records", "table"}, Description: "table gives a sheet, CSV file or table as rows, which is far shorter"}},
			number("limit", "records, rows or bytes"), cursorField(), boolean("native", "the exact bytes, as content_base64, in pages"), taskField(),
		},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			pageArgs
			Place, Form string
			Native      bool
		}) (any, error) {
			switch form := cmp.Or(args.Form, "records"); {
			case form != "records" && (form != "table" || args.Native):
				return nil, stop.Errorf(stop.CodeUsage, "form is records or table, and does not go with native")
			case args.Native:
				return desk.Files.ReadBytes(args.Place, args.limit(), args.Cursor)
			case form == "table":
				return desk.Files.ReadTable(args.Place, args.limit(), args.Cursor)
			}
			return desk.Files.Read(args.Place, args.limit(), args.Cursor)
		}),
	}, {
		"search", "Search the text of all files, Office and PDF too. Each hit is a citation.", true,
		[]field{text("query!", `words, or a "phrase"`), text("in", "a glob"), boolean("regexp", ""), number("limit", ""), cursorField()},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			pageArgs
			Query, In string
			Regexp    bool
		}) (any, error) {
			return desk.Files.Search(read.SearchQuery{Text: args.Query, In: args.In, Regexp: args.Regexp, Limit: args.limit(), Cursor: args.Cursor})
		}),
	}, {
		"fresh", "Check whether cited content has changed since you read it.", true,
		[]field{list("cite!", "citations from read or search", schema{Type: "string"})},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			Cite []string
		}) (any, error) {
			if len(args.Cite) == 0 {
				return nil, stop.Errorf(stop.CodeUsage, "give at least one citation in cite")
			}
			return desk.Edits.Fresh(args.Cite)
		}),
	}}
}

type itemArgs struct {
	taskArgs
	ID string
}

func editTools() []tool {
	path, base := text("path!", ""), text("base!", "the hash that read gave")
	return []tool{{
		"stage", "Put an edit before the reviewer; nothing is written until they approve. Prefer ops and set, which keep all else in the file. The answer has the real diff, checks and blockers. Then call wait.", false,
		[]field{
			text("summary!", "one line for the reviewer"), list("cite", "citations that the edit relies on", schema{Type: "string"}),
			list("set", "change one cell, run of lines, shape or paragraph", object(path, base, text("locator!", "as in read"),
				anyOf("value!", `in a cell, a string that starts with = is a formula, and a date is {"date":"2026-01-31"}`, "string", "number", "boolean", "object", "null"))),
			operationsField(), boolean("tracked", "in Word, write tracked changes"),
			list("put", "whole new content", object(path, text("base", "the hash that read gave; leave out for a new file"), text("content", ""), text("content_base64", ""))),
			list("delete", "", object(path, base)), list("move", "", object(path, base, text("to!", ""))),
			boolean("reapply", "as the tool reapply does"),
			text("revises", "the id of the edit that this replaces; give all its changes and cites again"), text("key", "makes a retry safe"), taskField(),
		},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			edit.Spec
		}) (any, error) {
			if slices.ContainsFunc(args.Put, func(p edit.Put) bool { return p.File != "" }) {
				return nil, stop.Errorf(stop.CodeInvalid, "this server opens no file that a caller names: give content or content_base64")
			}
			return desk.Stage(args.Spec)
		}),
	}, {
		"reapply", "Redo your edit's changes in the original files, to keep what a library dropped as it saved.", false,
		[]field{text("id!", "")},
		withArgs(func(_ context.Context, desk *core.Desk, args itemArgs) (any, error) {
			return desk.Edits.Reapply(args.ID, 0)
		}),
	}, {
		"show", "Show an edit (e1), a draft (d1) or a stopped call (g1) as it stands.", true,
		[]field{text("id!", ""), number("rev", ""), cursorField()},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			itemArgs
			Rev    int
			Cursor string
		}) (any, error) {
			return desk.ShowFrom(args.ID, args.Rev, args.Cursor)
		}),
	}, {
		"wait", `Wait for the verdict on an item. With the outcome "waiting" there is none yet: call again, or do other work.`, true,
		[]field{text("id!", ""), number("timeout", "seconds, at most 50")},
		withArgs(func(ctx context.Context, desk *core.Desk, args struct {
			itemArgs
			Timeout seconds
		}) (any, error) {
			return item.FirstChangeOnly(desk.Wait(ctx, args.ID, args.Timeout.or(longestWait)))
		}),
	}, {
		"withdraw", "Give up an edit or a stopped call of your own.", false,
		[]field{text("id!", "")},
		withArgs(func(_ context.Context, desk *core.Desk, args itemArgs) (any, error) {
			return item.FirstChangeOnly(desk.Withdraw(args.ID))
		}),
	}}
}

func roomTools() []tool {
	return []tool{{
		"room_read", "Read a room's latest messages. With no room, list the rooms.", true,
		[]field{text("room", ""), number("since", "after this version"), boolean("unread", "only what is new to you"), number("thread", ""), number("limit", ""), cursorField(), number("wait", "seconds to wait for a new message")},
		withArgs(func(ctx context.Context, desk *core.Desk, args struct {
			taskArgs
			pageArgs
			Room   string
			Since  *int
			Unread bool
			Thread int
			Wait   seconds
		}) (any, error) {
			if args.Room == "" {
				return desk.Rooms.List()
			}
			if args.Cursor != "" {
				since, err := strconv.Atoi(args.Cursor)
				if err != nil {
					return nil, stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the `next` of the page before", args.Cursor)
				}
				args.Since = &since
			}
			return desk.Rooms.Read(ctx, room.Query{Room: args.Room, Since: args.Since, Unread: args.Unread, Thread: args.Thread, Limit: args.limit(), Wait: args.Wait.or(0)})
		}),
	}, {
		"room_send", "Send a message. If others wrote since you read, it is held as a draft, and you see what arrived. @name puts it in that agent's inbox.", false,
		[]field{text("room!", ""), text("text!", ""), number("seen", "the version you wrote against; default: your last read"), number("thread", "the seq to answer"), text("key", "makes a retry safe")},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			taskArgs
			room.Send
		}) (any, error) {
			return desk.Rooms.Send(args.Send)
		}),
	}, {
		"draft", "Decide on your held draft: revise its text, send it as it is, drop it (stay silent), or force it once that is offered.", false,
		[]field{text("id!", ""), choice("action!", "revise", "send", "drop", "force"), text("text", "for revise")},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			itemArgs
			Action, Text string
		}) (any, error) {
			act, known := map[string]func(string) (room.Delivery, error){"send": desk.Rooms.SendDraft, "drop": desk.Rooms.DropDraft, "force": desk.Rooms.ForceDraft}[args.Action]
			switch {
			case args.Action == "revise":
				return desk.Rooms.ReviseDraft(args.ID, args.Text)
			case !known || args.Text != "":
				return nil, stop.Errorf(stop.CodeUsage, "action is revise, with text, or else send, drop or force, with none")
			}
			return act(args.ID)
		}),
	}, {
		"inbox", "List your mentions, thread updates, verdicts and stale sources. Items stay until you ack them.", false,
		[]field{
			choice("kind", "mention", "thread", "verdict", "stale"), text("room", ""), number("wait", "seconds to wait for an item"), boolean("all", "acknowledged ones too"), cursorField(),
			text("show", "an id, to get its full text"), list("ack", "ids to acknowledge", schema{Type: "string"}),
		},
		withArgs(func(ctx context.Context, desk *core.Desk, args struct {
			taskArgs
			pageArgs
			Kind       stored.NoticeKind
			Room, Show string
			All        bool
			Wait       seconds
			Ack        []string
		}) (any, error) {
			switch {
			case args.Show != "" && len(args.Ack) > 0:
				return nil, stop.Errorf(stop.CodeUsage, "give show or ack, not both")
			case args.Show != "":
				return desk.ShowInboxItem(args.Show)
			case len(args.Ack) > 0:
				return desk.Ack(args.Ack)
			}
			return desk.Inbox(ctx, core.InboxQuery{Kind: args.Kind, Room: args.Room, All: args.All, Cursor: args.Cursor, Limit: args.limit(), Wait: args.Wait.or(0)})
		}),
	}}
}

type callArgs struct {
	taskArgs
	Tool string
	Args json.RawMessage
}

func (c callArgs) args() []byte {
	if len(c.Args) == 0 {
		return []byte("{}")
	}
	return c.Args
}

func gateTools() []tool {
	arguments := field{"args", schema{Type: "object", Description: "the tool's exact arguments"}}
	return []tool{{
		"ledger", "Show the task's facts. With tool and result, record what another tool returned.", false,
		[]field{text("tool", ""), arguments, anyOf("result", "what it returned", "object", "array", "string", "number", "boolean"), boolean("failed", ""), boolean("no_answer", "it timed out, so may have run"), text("section", "only these facts"), cursorField(), taskField()},
		withArgs(func(_ context.Context, desk *core.Desk, args struct {
			callArgs
			pageArgs
			Result   json.RawMessage
			Failed   bool
			NoAnswer bool `json:"no_answer"`
			Section  string
		}) (any, error) {
			switch {
			case args.Tool == "" && args.Result == nil:
				return desk.Gate.Ledger(gate.LedgerQuery{Section: args.Section, Cursor: args.Cursor, Limit: args.limit()})
			case args.Result == nil && !args.Failed && !args.NoAnswer:
				return nil, stop.Errorf(stop.CodeUsage, "give what the tool returned as result, or set failed")
			}
			return desk.Gate.Observe(gate.Return{Tool: args.Tool, Args: args.args(), Result: args.Result, Failed: args.Failed, Unanswered: args.NoAnswer})
		}),
	}, {
		"gate_check", "Ask once before calling another tool that writes, unless a proxy or hook checks it. Call only if the outcome is allowed, then record the return with ledger.", false,
		[]field{text("tool!", ""), arguments, taskField()},
		withArgs(func(_ context.Context, desk *core.Desk, args callArgs) (any, error) {
			return desk.Gate.Check(args.Tool, args.args())
		}),
	}}
}
