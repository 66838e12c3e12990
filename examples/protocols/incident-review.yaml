# yaml-language-server: $schema=../../schemas/protocol.schema.json
protocol: 1
name: incident-review
goal: A blameless review of an incident, signed off by its owner

nodes:
  - id: timeline
    title: Establish the facts
    instructions: Ask the user for logs and chat exports. Record what happened and when, with no opinions.
    artifacts:
      - path: TIMELINE.md
        sections: [[Events, 事件], [Impact, 影响]]

  - id: analysis
    title: Find the causes
    instructions: Explain each turn in the timeline. Name systems and decisions, never people.
    artifacts:
      - path: ANALYSIS.md
        sections: [[Causes, 原因], [Actions, 改进措施]]
    on_failure: timeline # The agent takes this edge when the facts have a gap.
    questions:
      - ask: Who should read this review?
        options:
          - { id: everyone, label: Publish it in docs/incidents }
          - { id: team, label: Keep it in the archive only, next: end }
          - { id: nobody-yet, label: The analysis needs more work, next: analysis }

  - id: publish
    title: Publish
    instructions: Write the review for readers who were not there, without customer data.
    artifacts:
      - path: docs/incidents/<change-id>.md
        in: project
        sections: [[Summary, 摘要], [Actions, 改进措施]]
    questions:
      - May this text be published?
