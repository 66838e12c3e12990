name: log-filter
description: Add filters and exit codes to a log viewer
prompt: |
  Add options to `node src/cli.js <file>`; they may come before or after the file.

  - `--level <name>` (or `--level=<name>`) shows that level and the more severe ones.
  - `--last <n>` shows only the last n of the entries that match; n is a whole number, and may be 0.
  - `--json` prints the entries as one JSON array, even when there are none.

  A line that is not JSON should no longer crash it: skip it with `skipped line N` on stderr, N being its line in
  the file. Blank lines stay silent. Exit with 0 if an entry was shown and 1 if none was. An unknown option, a bad
  value or a missing or unreadable file exits with 2, a message on stderr and nothing on stdout.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
