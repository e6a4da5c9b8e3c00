package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"docket/core/edit/snapshot"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
)

// A TaskAudit is how one task went.
type TaskAudit struct {
	Task   string   `json:"task"`
	Agents []string `json:"agents"`
	Measures
	// Items is empty unless the task was asked for by name.
	Items []*ItemAudit `json:"items"`
}

// An ItemAudit is how one item went.
type ItemAudit struct {
	ID      string        `json:"id"`
	Kind    stored.Kind   `json:"kind"`
	Status  stored.Status `json:"status"`
	Agent   string        `json:"agent"`
	Summary string        `json:"summary"`
	Measures
	// Concerns say in words what counted against it.
	Concerns []string `json:"concerns"`

	order int
}

func (a *ItemAudit) concern(format string, args ...any) {
	a.Concerns = append(a.Concerns, fmt.Sprintf(format, args...))
}

// An Report is tasks, in the order of their names.
type Report struct {
	Tasks []*TaskAudit `json:"tasks"`
	// Next is the cursor for the tasks, or the one task's items, that follow.
	Next string `json:"next"`
}

// An Query picks what is audited.
type Query struct {
	// Task keeps one task, and lists its items.
	Task  string
	After int
	Limit reply.Limit
}

// An auditor gathers the measures of tasks.
type auditor struct {
	*snapshot.Snapshot
	query Query
	tasks map[string]*TaskAudit
	// shown has the digest of the files of each revision when the log first named them, and
	// differs the revisions for which an approval named others.
	shown   map[string]stored.Hash
	differs map[string]bool
	written map[string]bool
}

// Tasks scores the way that each task went, from the records and the log.
func (s *Service) Tasks(query Query) (*Report, error) {
	snap, err := snapshot.Take(s.ws, nil)
	if err != nil {
		return nil, err
	}
	snap.SetOpenEdits(nil) // What waits now has no bearing on how a task went.
	a := &auditor{Snapshot: snap, query: query, tasks: map[string]*TaskAudit{}, shown: map[string]stored.Hash{}, differs: map[string]bool{}, written: map[string]bool{}}
	// Items are read first, so that the log has all that they tell of.
	var found []audited
	err = workspace.ScanTable(s.ws, stored.Items, func(tx *store.Tx, _ string, item stored.Item) {
		if cmp.Or(query.Task, item.Task) == item.Task {
			found = append(found, a.item(tx, item))
		}
	})
	if err = cmp.Or(err, s.ws.EachEvent(a.event)); err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(x, y audited) int { return x.order - y.order })
	for _, one := range found {
		if err := a.finish(one); err != nil {
			return nil, err
		}
	}
	if query.Task != "" && a.tasks[query.Task] == nil {
		return nil, stop.Errorf(stop.CodeNotFound, "the task %q has made no edit, message or stopped call. `docket audit` lists the tasks", query.Task)
	}
	return a.page(), nil
}

func (a *auditor) task(name, agent string) *TaskAudit {
	t := a.tasks[name]
	if t == nil {
		t = &TaskAudit{Task: name, Items: []*ItemAudit{}}
		a.tasks[name] = t
	}
	if !slices.Contains(t.Agents, agent) {
		t.Agents = append(t.Agents, agent)
	}
	return t
}

func (a *auditor) event(_ *store.Tx, entry store.Entry[stored.Event]) {
	e := entry.Event
	switch key := stored.RevisionKey(e.Item, e.Rev); {
	case e.Kind == "send" && e.Item == "" && e.Role == "agent" && cmp.Or(a.query.Task, e.Task) == e.Task:
		a.task(e.Task, e.Actor).NotForced.count(true)
	case len(e.Files) == 0 || e.Kind == "undo":
	case e.Kind == stored.Approved.Verb():
		a.written[key], a.differs[key] = true, a.differs[key] || a.shown[key] != digestOf(e.Files)
	case a.shown[key] == "":
		a.shown[key] = digestOf(e.Files)
	}
}

func digestOf(files []stored.FileChange) stored.Hash {
	var parts []string
	for _, f := range files {
		parts = append(parts, f.Path, f.From, string(f.Before), string(f.After))
	}
	return store.Sum([]byte(store.Key(parts...)))
}

func (a *auditor) page() *Report {
	const envelope = 560
	audit, budget := &Report{Tasks: []*TaskAudit{}}, a.Workspace.Budget(a.query.Limit)
	for _, name := range slices.Sorted(maps.Keys(a.tasks)) {
		a.tasks[name].score()
		slices.Sort(a.tasks[name].Agents)
		audit.Tasks = append(audit.Tasks, a.tasks[name])
	}
	if a.query.Task == "" {
		audit.Tasks, audit.Next = paged(audit.Tasks, a.query.After, budget, func(t *TaskAudit) int { return envelope + len(t.Task) + 20*len(t.Agents) })
	} else {
		t := audit.Tasks[0]
		t.Items, audit.Next = paged(t.Items, a.query.After, budget, func(i *ItemAudit) int { return envelope + len(i.Summary) + 100*len(i.Concerns) })
	}
	return audit
}

func paged[T any](list []T, after int, space *reply.Budget, size func(T) int) (page []T, next string) {
	list = list[min(after, len(list)):]
	for i, entry := range list {
		if !space.Take(size(entry)) {
			return list[:i], strconv.Itoa(after + i)
		}
	}
	return list, ""
}
