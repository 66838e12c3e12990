name: order-cancellation
description: Cancel an order across routes, stock and reports
prompt: |
  Add `POST /orders/<id>/cancel`, following the README's conventions. It sets the order's status to `cancelled`,
  puts its items back in stock and answers 200 with the order. A shipped order cannot be cancelled
  (`already_shipped`), and a cancelled one cannot be shipped (`cancelled`). Cancelled orders do not count as
  revenue.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
