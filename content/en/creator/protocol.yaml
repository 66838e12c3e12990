protocol: 1
name: comet-any
goal: Create the skill <change-id>, and show that an agent needs it
nodes:
  - id: goal
    title: Goal
    instructions: >-
      Find out what the skill is for. Ask the user only what the request and the project do not tell you.
      Purpose is what an agent must do, Triggers is the requests that should load the skill, and Mistakes is what
      an agent does wrong without it.
    artifacts:
      - { path: GOAL.md, sections: [Purpose, Triggers, Mistakes] }
  - id: red
    title: Red
    instructions: |
      Write three or more scenarios in which an agent without the skill makes those mistakes. Word each prompt as a user
      would, add a pressure (a deadline, work already sunk, a senior's say-so), and do not give the answer away. Judge
      what the agent leaves in its folder. Keep all that a scenario needs under skills/<change-id>/comet/.
        apiVersion: comet.eval/v1alpha1
        kind: SkillEvalManifest
        metadata: {name: <change-id>}
        skill: {name: <change-id>}
        evaluation:
          count: 3 # runs of each scenario
          baselineTreatments: [] # the runs without the skill are made once, and not for each version
          tasks:
            - name: release-in-a-hurry
              prompt: We ship in five minutes. Just bump the version.
              workspace: hurry # optional: a folder beside this file, with the starting files
              expect: # also: files, absent, lacks, json, commands: [{run}]
                contains: {CHANGELOG.md: ["1.2.0"]}
    artifacts:
      - { path: skills/<change-id>/comet/eval.yaml, in: project }
    writes: [skills/<change-id>/comet]
    checks:
      - { id: scenarios, run: <check>, once: true, show: true, fails_with: 65 }
    questions:
      - Let Comet start these agent runs, and run the scenarios' commands?
  - id: baseline
    checks:
      - { id: fail-without, run: <check>, once: true, timeout: 86400, fails_with: 65 }
  - id: green
    title: Green
    instructions: >-
      Read how the agent failed in the transcripts, and write the least that would have stopped it. Start the file with
      front matter: "name: <change-id>", and a description that says when to use the skill, since an agent chooses by
      that alone. Teach the rule and its reason, not the scenarios' answers. "comet creator lint skills/<change-id>"
      is free; each handoff of new content costs agent runs.
    artifacts:
      - { path: skills/<change-id>/SKILL.md, in: project }
    writes:
      &skill [
        skills/<change-id>/SKILL.md,
        skills/<change-id>/references,
        skills/<change-id>/scripts,
        skills/<change-id>/assets,
      ]
    checks:
      - { id: pass-with, run: <check>, once: true, timeout: 86400, fails_with: 65 }
  - id: refactor
    title: Refactor
    instructions: >-
      Read the transcripts with the skill. Where the agent argued with a rule, nearly skipped it or passed by luck, answer
      that excuse in the skill and name the sign that warns of it. Then cut every line that no transcript needed. Under
      Loopholes, quote what you found and say what you changed, or why nothing. An unchanged skill is not run again.
    artifacts:
      - { path: REFACTOR.md, sections: [Loopholes] }
    writes: *skill
    checks:
      - { id: pass-with, run: <check>, timeout: 86400, fails_with: 65 }
