package edit

import (
	"slices"

	"docket/core/item"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
)

// OptionsAfterVerdict are an agent's next steps once its edit has a verdict other than approval.
func OptionsAfterVerdict(it *item.Item) []stop.Option {
	if it.Status == stored.SentBack {
		return append(ReviseOptions(it), item.WithdrawOption(it.ID))
	}
	return []stop.Option{stop.NewOption("show", "see the edit; nothing of it was written", stop.Action{Do: stop.Show, ID: it.ID})}
}

// ReviseOptions starts with an option called "revise". Only the agent can make the
// new content, so its command is the first step: a look at what must change.
func ReviseOptions(it *item.Item) []stop.Option {
	options := optionsToCatchUp(it.Blockers)
	first := slices.IndexFunc(options, func(o stop.Option) bool { return o.Name != "wait-for" })
	revise := stop.NewOption("", "see what the edit holds", stop.Action{Do: stop.Show, ID: it.ID})
	if first >= 0 {
		revise = options[first]
		options = slices.Delete(options, first, first+1)
	}
	revise.Name, revise.Then = "revise", stop.Advise(", then stage again with %s "+it.ID, stop.Argument("revises"))
	if it.Edit != nil && OffersReapply(it.Blockers, it.Changes) {
		options = slices.Insert(options, 0, reapplyOption(it.ID, 0))
	}
	return append([]stop.Option{revise}, options...)
}

// optionsToCatchUp are the steps that show an agent what has moved under it.
func optionsToCatchUp(blockers []stored.Blocker) []stop.Option {
	const most = 4
	var options []stop.Option
	for _, b := range blockers {
		next := stop.NewOption("files", "see which files there are now", stop.Action{Do: stop.Files})
		switch {
		case b.Kind == stored.WaitsFor:
			next = stop.NewOption("wait-for", "wait for the verdict on "+b.Edit, stop.Action{Do: stop.Wait, ID: b.Edit})
		case b.Kind == stored.CheckFailed:
			continue
		case b.Now != "":
			p := place.ParseCite(b.Now)
			next = stop.NewOption("read", "read "+place.Name(p.Path, p.Locator)+" as it is now", stop.Action{Do: stop.Read, Place: b.Now})
		}
		if len(options) < most && !slices.ContainsFunc(options, func(o stop.Option) bool { return o.About == next.About }) {
			options = append(options, next)
		}
	}
	return options
}
