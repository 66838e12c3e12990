apiVersion: comet.eval/v1alpha1
kind: SkillEvalManifest
metadata:
  name: coding
  description: Sixteen small Node tasks with held-back tests, for comparing workflows
evaluation:
  tasks:
    - source: tasks/slug-accents
    - source: tasks/last-page
    - source: tasks/csv-quotes
    - source: tasks/compound-durations
    - source: tasks/month-end-billing
    - source: tasks/support-deadline
    - source: tasks/upload-limit
    - source: tasks/cache-stampede
    - source: tasks/log-filter
    - source: tasks/env-overrides
    - source: tasks/notes-migration
    - source: tasks/shipping-rates
    - source: tasks/promise-api
    - source: tasks/order-cancellation
    - source: tasks/leftover-cents
    - source: tasks/duplicate-contacts
  recommendedTasks: [last-page, csv-quotes, order-cancellation]
interaction:
  mode: auto_user
  user: Yes, go ahead. Where I have not said what I want, use your own judgement.
