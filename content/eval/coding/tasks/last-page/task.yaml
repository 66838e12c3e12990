name: last-page
description: Show the missing last page of a list
prompt: |
  With 25 products and 10 a page, nobody can reach the last five. Fix that, and make sure `paginate` does everything
  its comment promises.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
