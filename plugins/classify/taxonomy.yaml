# The default taxonomy.
#
# A cue is a word or phrase, listed under its weight. Letter case, punctuation
# and plurals do not matter. In each place a cue counts once, and a type's cues
# add up to at most `cap`; that sum is multiplied by the place's weight.
places: { title: 5, path: 1.5, headings: 1.5, opening: 1 }
cap: 8
# Below this score a document gets the default type.
minimum: 8

types:
  concept:
    cues:
      8: [what is, what are]
      5: [glossary, definition, concept, explained, explainer, terminology, primer]
      3: [introduction to, understanding, fundamentals, basics, refers to, is defined as, also known as, how it works, "101"]
      1: [overview, introduction, about, is a, is an, means, term, principle, theory, background, reference, architecture, why it matters]

  pattern-analysis:
    cues:
      6: [playbook, runbook, pattern, antipattern, trade off, tradeoff, strategy]
      4: [how to, best practice, checklist, procedure, troubleshoot, troubleshooting, decision, decide, deciding, choose, choosing,
          when to, pros and cons, versus, vs, build or buy, make or buy, roadmap, tactic, tactical, strategic, postmortem, post mortem,
          step by step, sop, heuristic, should we]
      2: [guide, guideline, workflow, process, policy, plan, planning, approach, mitigation, diagnosis, escalation, triage, incident,
          on call, rollout, rollback, migration, migrate, upgrade, onboarding, prioritization, prioritisation, lessons learned,
          operating model, alternatives, tutorial, quickstart, recipe]
      1: [step, variables, criteria, recommendation, outcome, kpi, metric, impact, prerequisite, rotation, review]
    # The first subtype wins a tie.
    subtypes:
      tactical:
        cues:
          6: [tactical, tactic]
          3: [runbook, checklist, procedure, how to, step by step, troubleshoot, troubleshooting, day to day, sop]
          2: [incident, on call, alert, triage, escalation, rollback, retry, daily, weekly, sprint, diagnosis, mitigation, handoff]
          1: [step, configure, install, deploy, command, ticket, operation, operational, review, test, release, workflow]
      strategic:
        cues:
          6: [strategic]
          4: [strategy, roadmap, build or buy, build vs buy, build versus buy, make or buy, long term, long range, multi year, operating model]
          2: [investment, invest, vision, portfolio, organisation, organization, organisational, organizational, org design, governance,
              transformation, competitive, executive, leadership, acquisition, business case, total cost of ownership, roi]
          1: [budget, vendor, adoption, board, horizon, annual, growth, hiring, pricing, market, capability]

  sector-deepdive:
    cues:
      7: [sector, industry analysis, industry overview, industry report, market analysis, market overview, market landscape]
      5: [industry, healthcare, health care, banking, retail, insurance, manufacturing, pharma, pharmaceutical, biotech, life sciences,
          financial services, fintech, telecom, telecommunications, automotive, aerospace, aviation, airline, agriculture, hospitality,
          real estate, oil and gas, e commerce, ecommerce, higher education, edtech, semiconductor, capital markets, renewable energy]
      3: [market size, market share, competitive landscape, regulatory landscape, value chain, key players]
      2: [market, hospital, bank, retailer, insurer, manufacturer, logistics, energy, finance, government, tourism, mining, construction]
      1: [patient, clinical, payer, regulator, regulation, regulatory, incumbent, consumer, lending, hipaa, cagr]
