stages:
  - classify
  - variables
  - metrics
  - widget
  - command: [~/bin/team]
    env: [TEAM_PLUGIN]
  - preserve
