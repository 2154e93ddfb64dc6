package okf

import "time"

// A Finding is an insight, with the settings under which it was seen.
type Finding struct {
	Date     string   `json:"date,omitempty"`
	Text     string   `json:"text"`
	Settings Settings `json:"settings,omitempty"`
	// By is the name of the token with which it was recorded, if any.
	By string `json:"by,omitempty"`
	// View is the name of the pinned view in which it was seen, if any.
	View string `json:"view,omitempty"`
}

// FindingOf reads one entry of `findings`. Bare text is a finding too.
func FindingOf(entry Value) Finding {
	if entry.IsScalar() {
		return Finding{Text: entry.Text}
	}
	f := entry.Fields
	return Finding{f.Text("date"), f.Text("text"), textMap(f.Get("settings")), f.Text("by"), f.Text("view")}
}

// Value returns the finding as an entry of `findings`.
func (f Finding) Value() Value {
	fields := Fields{{"date", Text(f.Date)}, {"text", Text(f.Text)}}
	if len(f.Settings) > 0 {
		fields = append(fields, Field{"settings", f.Settings.Value()})
	}
	if f.View != "" {
		fields = append(fields, Field{"view", Text(f.View)})
	}
	if f.By != "" {
		fields = append(fields, Field{"by", Text(f.By)})
	}
	return Map(fields...)
}

// Findings reads the `findings` key, leaving out entries with no text.
func (f Fields) Findings() []Finding {
	findings := []Finding{}
	for _, entry := range f.Get(KeyFindings).Entries() {
		if finding := FindingOf(entry); finding.Text != "" {
			findings = append(findings, finding)
		}
	}
	return findings
}

// A Relation is a typed edge to another node.
type Relation struct {
	Type string `json:"type"`
	ID   string `json:"id"`
}

// RelationOf reads one entry of `relations`. A bare id is a relation too.
func RelationOf(entry Value) Relation {
	relation := Relation{Type: "related-to", ID: entry.Text}
	if entry.Kind == KindMap {
		relation.ID = entry.Fields.Text("id")
	}
	if entry.Fields.Has("type") {
		relation.Type = entry.Fields.Text("type")
	}
	return relation
}

// Value returns the relation as an entry of `relations`.
func (r Relation) Value() Value {
	return Map(Field{"type", Text(r.Type)}, Field{"id", Text(r.ID)})
}

// Relations reads the `relations` key, leaving out entries with no id.
func (f Fields) Relations() []Relation {
	relations := []Relation{}
	for _, entry := range f.Get(KeyRelations).Entries() {
		if relation := RelationOf(entry); relation.ID != "" {
			relations = append(relations, relation)
		}
	}
	return relations
}

// A Pin is a view of the wiki's data that stays on a node. It holds the question,
// and none of the numbers.
type Pin struct {
	Name string
	Spec Value
}

// PinOf reads one entry of `pinned_views`.
func PinOf(entry Value) Pin { return Pin{entry.Fields.Text("name"), entry.Fields.Get("spec")} }

// Value returns the pin as an entry of `pinned_views`.
func (p Pin) Value() Value { return Map(Field{"name", Text(p.Name)}, Field{"spec", p.Spec}) }

// Pins reads the `pinned_views` key, leaving out entries with no name.
func (f Fields) Pins() (pins []Pin) {
	for _, entry := range f.Get(KeyPins).Entries() {
		if pin := PinOf(entry); pin.Name != "" {
			pins = append(pins, pin)
		}
	}
	return pins
}

// IsPast reports whether an ISO 8601 date or time, such as the value of
// `stale_after`, has been reached. Any other text has not.
func IsPast(moment string, now time.Time) bool {
	if moment == "" {
		return false
	}
	parsed, err := time.Parse(time.RFC3339, moment)
	if err != nil {
		parsed, err = time.ParseInLocation(time.DateOnly, Truncate(moment, len(time.DateOnly)), now.Location())
	}
	return err == nil && !now.Before(parsed)
}
