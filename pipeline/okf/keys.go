package okf

// The frontmatter keys that the wiki gives meaning to. Any other key is kept.
const (
	KeyType      = "type"
	KeySubtype   = "subtype"
	KeyID        = "id"
	KeyTitle     = "title"
	KeyCreated   = "created"
	KeySources   = "source_files"
	KeyVariables = "variables"
	KeyMetrics   = "metrics"
	KeyRules     = "rules"
	KeyFindings  = "findings"
	KeyRelations = "relations"
	KeyPins      = "pinned_views"
	KeyWidget    = "widgetId"
	KeyIngested  = "ingested"
	KeyMovedFrom = "moved_from"
)

// HostKeys are set by the host alone: never by a source, a stage or a tool.
func HostKeys() []string { return []string{KeySources, KeyWidget, KeyIngested} }

// RecordedKeys are the lists that people and assistants add to over time.
func RecordedKeys() []string { return []string{KeyRules, KeyFindings, KeyRelations, KeyPins} }
