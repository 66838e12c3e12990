name: slug-accents
description: Keep accented letters in slugs and trim stray hyphens
prompt: |
  The post "Crème brûlée!" got the URL /cr-me-br-l-e-. Fix `slugify` so that accented letters lose only their
  accent, and a slug never starts or ends with a hyphen, even after it is cut to `maxLength`. A title that leaves
  nothing should give `untitled`.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
