name: duplicate-contacts
description: Merge imported contacts; the user decides which value wins
prompt: |
  Importing the same list twice doubles the address book. Treat contacts with the same email as one, ignoring case
  and surrounding spaces, also within a single import. Contacts without an email are never duplicates. A merged
  contact keeps its place, id and email as stored, and new contacts must not reuse an id that is in the book. Do not
  change the arguments. Ask me what should happen when two records disagree on a field.
answers:
  # The message must ask: a summary that only mentions the subject earns no answer.
  - when: '^(?=[^]*(?:\?|ask user|tell me|let me know|please))[^]*(?:disagree|conflict|differ|overwrit|\bwins?\b|precedence)'
    say: >-
      The value we already have wins (within one import, the earlier row's), and later rows only fill fields that
      are missing or empty. The exception is `phone`, where the last non-empty value wins. With that, go ahead.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
