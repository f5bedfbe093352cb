package explain

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// A run of rights this long is told in one episode, so that a busy registry still reads as a story.
const (
	endedRun = 2
	liveRun  = 10
)

// story tells the timeline, an owner or a run of rights at a time.
func (w wording) story() []Episode {
	episodes := []Episode{}
	for events := w.Report.Timeline; len(events) > 0; {
		run := events[:runLength(events)]
		events = events[len(run):]
		episode := Episode{Source: FromRules, Date: run[0].Date}
		for _, event := range run {
			episode.Evidence = append(episode.Evidence, event.Evidence)
		}
		switch {
		case len(run) > 1:
			episode.Text = w.tellRun(run)
		case run[0].Kind == assess.OwnershipEvent:
			episode.Text = w.tellOwner(run[0])
		default:
			episode.Text = sentences(w.tell(run[0], w.say("story."+run[0].Kind, nil)), w.tellFate(run[0]))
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

func (w wording) tell(event assess.Event, what string) string {
	return w.say("story.step",
		locale.Args{"when": w.when(event.Date, event.Date), "what": what, "entry": w.entryName(event.Evidence)})
}

func (w wording) when(from, to civil.Date) string {
	switch {
	case from.IsZero():
		return w.say("date.unknown", nil)
	case from == to:
		return w.say("date.on", locale.Args{"date": w.date(from)})
	}
	return w.say("date.between", locale.Args{"from": w.date(from), "to": w.date(to)})
}

func (w wording) tellOwner(event assess.Event) string {
	entry := w.entry(event.Evidence)
	key := "story.transfer"
	switch {
	case strings.Contains(entry.Purpose, "보존"):
		key = "story.first"
	case strings.Contains(entry.Purpose, "일부"),
		strings.Contains(entry.Purpose, "지분") && !strings.Contains(entry.Purpose, "전원"):
		key = "story.share"
	}
	text := w.tell(event, w.say(key,
		locale.Args{"holder": cmp.Or(w.list(acquirers(entry)), w.say("story.someone", nil))}))
	if event.Amount != nil {
		text = sentences(text, w.say("story.price", locale.Args{"amount": w.won(*event.Amount)}))
	}
	return text
}

// acquirers leaves out the others whom a transfer may name, such as a creditor who filed it.
func acquirers(entry registry.Entry) []string {
	var names []string
	for _, party := range entry.Parties {
		if slices.Contains([]string{"소유자", "공유자", "합유자", "수탁자"}, party.Label) && !slices.Contains(names, party.Name) {
			names = append(names, party.Name)
		}
	}
	return names
}

func (w wording) holder(event assess.Event) string {
	if event.Holder == "국" {
		return w.say("story.state", nil)
	}
	return event.Holder
}

func (w wording) tellFate(event assess.Event) string {
	holder := w.holder(event)
	event.Amount = cmp.Or(event.CurrentAmount, event.Amount)
	switch {
	case !event.Live && event.EndedOn.IsZero():
		return w.say("story.ended.undated", nil)
	case !event.Live:
		return w.say("story.ended", locale.Args{"date": w.date(event.EndedOn)})
	case event.Amount != nil && holder != "":
		return w.say("story.live.both", locale.Args{"holder": holder, "amount": w.won(*event.Amount)})
	case event.Amount != nil:
		return w.say("story.live.amount", locale.Args{"amount": w.won(*event.Amount)})
	case holder != "":
		return w.say("story.live.holder", locale.Args{"holder": holder})
	}
	return w.say("story.live", nil)
}

func (w wording) tellRun(run []assess.Event) string {
	kinds := make([]registry.RightKind, len(run))
	for i, event := range run {
		kinds[i] = registry.RightKind(event.Kind)
	}
	key := "story.run.ended"
	if run[0].Live {
		key = "story.run.live"
	}
	return w.say(key, locale.Args{"when": w.when(run[0].Date, run[len(run)-1].Date), "list": w.tally(kinds)})
}

// entry returns the row that evidence points at, or the zero Entry.
func (w wording) entry(at assess.Evidence) registry.Entry {
	entries := w.registry(at).Entries
	for i := range entries {
		if entries[i].Rank == at.Rank && entries[i].Section == at.Section {
			return entries[i]
		}
	}
	return registry.Entry{}
}
