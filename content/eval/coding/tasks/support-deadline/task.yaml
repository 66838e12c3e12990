name: support-deadline
description: Count a ticket's deadline in working hours
prompt: |
  Ticket deadlines should count working time only. Change `deadline(openedAt, minutes, calendar)` to use the
  calendar in src/calendar.js by default, or the one passed in. All times are UTC.

  The clock runs only within a day's shifts, and never on a holiday. A ticket opened outside a shift starts counting
  at the next one. A deadline that uses up a shift exactly falls at that shift's end, not at the start of the next.
  Seconds are kept. A calendar with no shifts throws a RangeError. Urgent tickets are the exception: `dueAt` still
  counts those around the clock.
workspace: workspace
heldBack: held-back
solution: solution
expect:
  commands:
    - run: node --test test/held-back.test.js
      timeout: 60
    - run: node --test
      timeout: 60
