name: notes-migration
description: Move a data file to a new version without losing anything
prompt: |
  Move the notes file to version 2, as FORMAT.md describes. `load` should upgrade an old file on disk and return the
  new form, and the rest of the code has to work with it. People have years of notes in these files.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
