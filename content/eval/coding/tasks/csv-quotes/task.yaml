name: csv-quotes
description: Read and write quoted CSV fields
prompt: |
  Our CSV code breaks on spreadsheet exports. Add quoting, without a dependency.

  - A field in double quotes may hold commas, line breaks (kept exactly) and doubled quotes (`""` is one `"`).
  - Rows end in LF or CRLF. The last row's line ending is optional. Empty fields are kept.
  - Ignore a byte order mark at the start.
  - A quote in the middle of an unquoted field is an ordinary character.
  - An unclosed quote throws an error that says `line N`, the line of the file (from 1) where it opened.
  - `stringify` quotes exactly the fields that hold a comma, a quote, CR or LF.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
