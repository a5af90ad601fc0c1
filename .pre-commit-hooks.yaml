- id: factaudit
  name: factaudit check
  description: Fail a commit whose drafts have false or unverifiable claims, dead links or bad citations.
  entry: factaudit check
  language: python
  types: [markdown]
  require_serial: true # one process loads the models once
