# What `foreshock setup` registers. Foreshock can never change code: it reads it, and writes checks and comments.
name: Foreshock
description: Tells Java teams where their next bugs are.
public: false

default_permissions:
  checks: write # check runs, with their buttons
  contents: read # clones, pushes, tags, releases and commit comments
  issues: write # bug reports, and answers on issues
  merge_queues: read # merge_group events
  metadata: read # who may give commands
  pull_requests: write # answers on pull requests

# Installation events always come.
default_events:
  - check_run
  - check_suite
  - commit_comment
  - issue_comment
  - merge_group
  - pull_request
  - push
  - release
  - repository
