# What the plant's database cannot say for itself. All of its data is made up.
tables:
  readings:
    synonyms: [telemetry]
    fields:
      tag_id: {synonyms: [sensor, instrument]}
      zone: {synonyms: [area]}
      tank_level: {synonyms: [level], default: mean}
      flow_rate: {synonyms: [flow], default: mean}
      flow_rate_aux: {label: auxiliary flow rate, synonyms: [aux flow rate, aux flow], default: mean}
      pump_run_state: {synonyms: [pump state], default: mean}
      pump_run_hours:
        synonyms: [run hours, pump hours, pump run time]
        sql: value / 60.0 # a reading a minute
        where: kind = 'pump_run_state'
        unit: h
        default: sum

  routes:
    synonyms: [topology, network, connections, piping, process flow, flow diagram]

  shifts:
    synonyms: [shift history]
    conditions:
      current shift: {sql: ended_at IS NULL, synonyms: [this shift, open shift]}

  # A row for each shift, and one with no numbers for each line that has no open shift.
  performance:
    sql: |
      SELECT s.line_id, s.started_at, s.ended_at IS NULL AS is_open, s.finish - s.started_at AS elapsed,
        s.finish - s.started_at - total(CASE e.event_type
          WHEN 'downtime_start' THEN s.finish - e.ts WHEN 'downtime_end' THEN e.ts - s.finish END) AS running,
        l.ideal_rate_per_hour / 3600.0 AS ideal,
        count(*) FILTER (WHERE e.event_type = 'good_unit') AS good,
        count(*) FILTER (WHERE e.event_type IN ('good_unit', 'reject_unit')) AS made
      FROM (SELECT *, coalesce(ended_at, :now) AS finish FROM shifts) AS s
      JOIN lines AS l ON l.id = s.line_id
      LEFT JOIN production_events AS e ON e.shift_id = s.id AND e.ts <= s.finish
      GROUP BY s.id
      UNION ALL
      SELECT id, NULL, 1, NULL, NULL, NULL, NULL, NULL FROM lines
      WHERE id NOT IN (SELECT line_id FROM shifts WHERE ended_at IS NULL)
    label: shift results
    fields:
      is_open: {hidden: true}
      elapsed: {hidden: true}
      running: {hidden: true}
      ideal: {hidden: true}
      good: {hidden: true}
      made: {hidden: true}
      availability: {sql: 100.0 * sum(running) / sum(elapsed), unit: "%"}
      quality: {sql: 100.0 * sum(good) / sum(made), unit: "%"}
      oee:
        label: OEE
        synonyms: [overall equipment effectiveness]
        sql: availability * coalesce(min(1, sum(made) / sum(ideal * running)) * quality / 100, 0)
        unit: "%"
    conditions:
      current shift: {sql: is_open, synonyms: [this shift, open shift]}
