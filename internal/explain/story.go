package explain

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// A run of rights this long is told in one episode, so that a busy registry still reads as a story.
const (
	endedRun = 2
	liveRun  = 10
)

// story tells the timeline, an owner or a run of rights at a time.
func (c Case) story() []Episode {
	episodes := []Episode{}
	for events := c.Report.Timeline; len(events) > 0; {
		run := events[:runLength(events)]
		events = events[len(run):]
		episode := Episode{Source: FromRules, Date: run[0].Date}
		for _, event := range run {
			episode.Evidence = append(episode.Evidence, event.Evidence)
		}
		switch {
		case len(run) > 1:
			episode.Text = c.tellRun(run)
		case run[0].Kind == assess.OwnershipEvent:
			episode.Text = c.tellOwner(run[0])
		default:
			episode.Text = locale.Sentences(c.tell(run[0], c.Say("story."+run[0].Kind, nil)), c.tellFate(run[0]))
		}
		episodes = append(episodes, episode)
	}
	return episodes
}

func runLength(events []assess.Event) int {
	length, live := 0, events[0].Live
	for _, event := range events {
		if event.Kind == assess.OwnershipEvent || event.Live != live || event.Date.IsZero() {
			break
		}
		length++
	}
	if length < endedRun || live && length < liveRun {
		return 1
	}
	return length
}

func (c Case) tell(event assess.Event, what string) string {
	return c.Say("story.step",
		locale.Args{"when": c.when(event.Date, event.Date), "what": what, "entry": c.EntryName(event.Evidence)})
}

func (c Case) when(from, to civil.Date) string {
	switch {
	case from.IsZero():
		return c.Say("date.unknown", nil)
	case from == to:
		return c.Say("date.on", locale.Args{"date": c.Date(from)})
	}
	return c.Say("date.between", locale.Args{"from": c.Date(from), "to": c.Date(to)})
}

func (c Case) tellOwner(event assess.Event) string {
	entry := c.entry(event.Evidence)
	key := "story.transfer"
	switch {
	case strings.Contains(entry.Purpose, "보존"):
		key = "story.first"
	case strings.Contains(entry.Purpose, "일부"),
		strings.Contains(entry.Purpose, "지분") && !strings.Contains(entry.Purpose, "전원"):
		key = "story.share"
	}
	text := c.tell(event, c.Say(key,
		locale.Args{"holder": cmp.Or(c.list(acquirers(entry)), c.Say("story.someone", nil))}))
	if event.Amount != nil {
		text = locale.Sentences(text, c.Say("story.price", locale.Args{"amount": c.Won(*event.Amount)}))
	}
	return text
}

// acquirers leaves out the others whom a transfer may name, such as a creditor who filed it.
func acquirers(entry registry.Entry) []string {
	var names []string
	for _, owner := range property.Acquirers(&entry) {
		names = pick.Add(names, owner.Name)
	}
	return names
}

// Holder names whom an event is in favour of.
func (c Case) Holder(event assess.Event) string {
	if event.Holder == "국" {
		return c.Say("story.state", nil)
	}
	return event.Holder
}

func (c Case) tellFate(event assess.Event) string {
	holder := c.Holder(event)
	event.Amount = cmp.Or(event.CurrentAmount, event.Amount)
	switch {
	case !event.Live && event.EndedOn.IsZero():
		return c.Say("story.ended.undated", nil)
	case !event.Live:
		return c.Say("story.ended", locale.Args{"date": c.Date(event.EndedOn)})
	case event.Amount != nil && holder != "":
		return c.Say("story.live.both", locale.Args{"holder": holder, "amount": c.Won(*event.Amount)})
	case event.Amount != nil:
		return c.Say("story.live.amount", locale.Args{"amount": c.Won(*event.Amount)})
	case holder != "":
		return c.Say("story.live.holder", locale.Args{"holder": holder})
	}
	return c.Say("story.live", nil)
}

func (c Case) tellRun(run []assess.Event) string {
	kinds := make([]registry.RightKind, len(run))
	for i, event := range run {
		kinds[i] = registry.RightKind(event.Kind)
	}
	key := "story.run.ended"
	if run[0].Live {
		key = "story.run.live"
	}
	return c.Say(key, locale.Args{"when": c.when(run[0].Date, run[len(run)-1].Date), "list": c.tally(kinds)})
}

// entry returns the row that evidence points at, or the zero Entry.
func (c Case) entry(at property.Evidence) registry.Entry {
	entries := c.registry(at).Entries
	for i := range entries {
		if entries[i].Rank == at.Rank && entries[i].Section == at.Section {
			return entries[i]
		}
	}
	return registry.Entry{}
}
