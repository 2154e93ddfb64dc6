package okf

import "time"

// A Finding is an insight, with the settings under which it was seen.
type Finding struct {
	Date     string   `json:"date,omitempty"`
	Text     string   `json:"text"`
	Settings Settings `json:"settings,omitempty"`
	// By is the name of the token with which it was recorded, if any.
	By string `json:"by,omitempty"`
}

// FindingOf reads one entry of `findings`. Bare text is a finding too.
func FindingOf(entry Value) Finding {
	if entry.IsScalar() {
		return Finding{Text: entry.Text}
	}
	return Finding{entry.Fields.Text("date"), entry.Fields.Text("text"), textMap(entry.Fields.Get("settings")), entry.Fields.Text("by")}
}

// Value returns the finding as an entry of `findings`.
func (f Finding) Value() Value {
	fields := Fields{{"date", Text(f.Date)}, {"text", Text(f.Text)}}
	if len(f.Settings) > 0 {
		fields = append(fields, Field{"settings", f.Settings.Value()})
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
