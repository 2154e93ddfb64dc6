package phrase

import (
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/views/schema"
)

var testNow = time.Date(2026, 5, 13, 14, 30, 0, 0, time.UTC)

// named takes "name|label|synonym|…".
func named(names string) schema.Naming {
	parts := strings.Split(names, "|")
	if len(parts) == 1 {
		return schema.Naming{Name: names, Label: strings.ReplaceAll(names, "_", " ")}
	}
	return schema.Naming{Name: parts[0], Label: parts[1], Synonyms: parts[2:]}
}

func timeField(names string) *schema.Field {
	return &schema.Field{Naming: named(names), Role: schema.Time}
}

func measureField(names, unit string, usual schema.Aggregate) *schema.Field {
	return &schema.Field{Naming: named(names), Role: schema.Measure, Unit: unit, Default: usual}
}

func category(names string, values ...string) *schema.Field {
	field := &schema.Field{Naming: named(names), Role: schema.Category}
	for _, value := range values {
		field.Values = append(field.Values, named(value))
	}
	return field
}

func joined(field *schema.Field) *schema.Field {
	field.Joined = true
	return field
}

func formula(names, unit string) *schema.Field {
	field := measureField(names, unit, "")
	field.IsFormula = true
	return field
}

func table(names string, fields ...*schema.Field) *schema.Table {
	return &schema.Table{Naming: named(names), Source: "data", Fields: fields}
}

// withWiki adds the tables that are always there.
func withWiki(tables ...*schema.Table) *schema.Schema {
	wiki := []*schema.Table{
		table("nodes", timeField("updated"), category("type", "Playbook", "Concept"), category("status", "draft", "stable"), category("title", "Open questions")),
		table("findings", timeField("created"), category("status", "open", "closed"), category("author", "Ann Lee")),
		table("log", timeField("date"), category("action", "update")),
	}
	for _, t := range wiki {
		t.Source = schema.WikiSource
	}
	return &schema.Schema{Tables: append(wiki, tables...)}
}

func plant() *schema.Schema {
	zone := func() *schema.Field { return category("zone", "north", "south", "east", "west") }
	shifts := table("shifts", timeField("started_at"), formula("oee|OEE", "%"), category("line_id|line", "line-1|Line 1", "line-2|Line 2"))
	shifts.Conditions = []schema.Condition{{Naming: named("current_shift")}}
	routes := table("routes", zone(), category("from_tag"), category("to_tag"))
	routes.Flow = [2]*schema.Field{routes.Fields[1], routes.Fields[2]}
	return withWiki(shifts, routes,
		table("tags", zone(), category("kind", "tank_level", "flow_rate", "flow_rate_aux", "pump_run_state")),
		table("readings", timeField("ts"), measureField("tank_level", "%", schema.Mean), measureField("flow_rate", "gpm", schema.Mean),
			measureField("flow_rate_aux", "gpm", schema.Mean), measureField("pump_run_state", "", schema.Mean), formula("pump_run_hours", "h"),
			joined(zone()), joined(category("kind", "tank_level", "flow_rate", "flow_rate_aux", "pump_run_state"))))
}

func shop() *schema.Schema {
	segment := func() *schema.Field { return category("segment", "Consumer", "Small Business", "All") }
	region := func() *schema.Field { return category("region", "North", "South", "East", "West", "North East") }
	return withWiki(
		table("orders", timeField("order_date"), timeField("ship_date"), region(), category("product", "Widget", "Gadget", "Battery"),
			category("category", "Toys", "Home & Garden"), category("customer", "1|Acme Corp", "2|Bolt Ltd", "3|Bolt Inc"), category("channel", "web|web|online", "store"),
			category("status", "paid", "cancelled", "shipped"), category("is_gift", "yes", "no"), category("state", "IN", "OR", "ME", "TX"),
			measureField("revenue|revenue|turnover", "$", ""), measureField("units", "", ""), measureField("unitPrice", "$", ""),
			joined(segment()), joined(measureField("credit_limit", "$", ""))),
		table("customers", timeField("signup_date"), category("name", "Acme Corp", "Bolt Ltd", "Bolt Inc"), segment(), measureField("credit_limit", "$", "")),
		table("expenses", timeField("date"), region(), measureField("cost", "$", schema.Sum)))
}

func helpdesk() *schema.Schema {
	return withWiki(table("tickets", timeField("opened_at"), timeField("closed_at"), category("status", "open", "closed", "in progress"),
		category("priority", "low", "high", "urgent"), category("team", "Billing", "Network"), category("agent", "May", "Raj Patel"), category("tier", "1", "2", "3"),
		measureField("minutes_to_resolve", "min", schema.Mean), measureField("satisfaction_score", "", "")))
}

func nature() *schema.Schema {
	day := timeField("date")
	day.Grain = "day"
	return withWiki(
		table("flights", category("origin", "Oslo", "Rome"), category("destination", "Oslo", "Rome"), measureField("amount", "", "")),
		table("staff", category("name", "Ann", "Bo"), category("unit", "IT", "US"), measureField("age", "", ""), measureField("commute_min", "", schema.Mean)),
		table("weather", day, category("city", "Zürich", "São Paulo", "東京"), measureField("temp_max", "°C", ""),
			measureField("rainfall", "mm", schema.Sum), measureField("humidity", "%", ""), measureField("風速", "m/s", "")),
		table("sightings", category("species", "Fox", "Grey Heron"), category("month", "April", "May"), category("grade", "A", "A-", "A+", "B"),
			measureField("count", "", schema.Sum), measureField("total", "", schema.Sum)))
}
