export const creator = {
  'describe-comet-any': 'Create a new skill, test first. Use for /comet-any.',
  'help-creator': 'Create a skill, test first',
  'help-creator-start': 'Start creating a skill in skills/<name>',
  'help-creator-next': "Check a skill's current step, and print the next",
  'help-creator-status': "Show a skill's current step",
  'help-creator-list': 'List the skills created here',
  'help-creator-lint': 'Check any skill against the Agent Skills specification, and estimate its tokens',
  'help-creator-check': "Judge a skill's current step. Comet runs this itself",
  'help-flag-agent': "The agent to evaluate with (default: the scenarios' own, then the one that is calling)",
  'help-flag-goal': 'What the skill is for',
  'creator-explained': `comet creator makes a skill in four steps. In an agent, /comet-any drives it.
  goal      Say what an agent gets wrong without the skill.
  red       Write three or more scenarios. Comet runs an agent on them, and must see it fail.
  green     Write the least SKILL.md with which they pass.
  refactor  Close the loopholes that the transcripts show, and shorten it. They must still pass.
You see the number of agent runs, and agree, before any starts.

  comet creator start <name> [--goal <text>] [--agent <id>]
  comet creator next [name]
  comet creator status [name]
  comet creator list
  comet creator lint <folder>`,
  'creator-not-a-skill': 'The change {name} does not create a skill. Run "comet status {name}" for its step.',
  'creator-name-taken': '"{name}" is one of Comet\'s own skills. Choose another name.',
  'creator-count': 'Skills created here: {count}',
  'creator-row': '{name}: {phase}, {status} ({folder})',
  'creator-ready':
    'The skill is in {folder}. To pack it: comet bundle {$folder}\nTo publish it: comet publish {$folder}',
  'creator-transcripts-without': 'Transcripts without the skill: {folder}',
  'creator-transcripts-with': 'Transcripts with the skill: {folder}',
  'creator-too-few': 'A skill needs {least} or more scenarios with different prompts, and this has {count}.',
  'creator-other-skill':
    'These scenarios must be for the skill that holds them. Write "skill: {name: {name}}", with no source.',
  'creator-scenario-outside': '{file} is outside {folder}, where it could change unnoticed. Move it there.',
  'creator-scenarios': 'Scenarios: {names}',
  'creator-command': 'Command: {run}',
  'creator-commands': 'Commands that Comet will run: {count}, all in {folder}',
  'creator-agent': 'Agent: {agent}',
  'creator-cost':
    'Agent runs: {baseline} now without the skill, then {runs} for each version of it. With one version in green and one in refactor, that is {usual} in all.',
  'creator-cost-judge': 'If a judge is set, it also reads {judged} runs of each version against their rubrics.',
  'creator-nothing-to-check': '{name} is in {phase}, which has nothing to judge.',
  'creator-held': '{name} cannot leave {phase} yet.',
  'creator-tally': '{task}: {passed} of {runs} runs passed. {detail}',
  'creator-red': 'The scenarios fail without the skill.',
  'creator-not-red':
    'Without the skill, {count} of the scenarios failed in most of their runs, and {least} must. Add pressure, or test what an agent cannot know. If it needs no skill for this, tell the user.',
  'creator-green': 'The scenarios pass with the skill.',
  'creator-not-green':
    'With the skill, each scenario must pass most of its runs, and {percent}% of all runs must pass. Read the transcripts, and change the skill.',
  'creator-scenarios-changed':
    'These are not the scenarios that Comet saw fail. Undo the edit, or go back: comet creator next {name} --choose back-to-red --note "<why>"',
  'skill-missing': 'A skill is a folder with this file in it.',
  'skill-empty': 'The skill has no instructions after its front matter.',
  'skill-placeholder': 'This is a placeholder. Fill it in or remove it.',
  'skill-marked': 'A byte-order mark can hide the front matter from a host. Save the file as UTF-8 without one.',
  'skill-link-broken': 'The link to "{target}" leads to no file.',
  'skill-link-outside': 'The link to "{target}" leaves the skill\'s folder, and breaks when the skill is installed.',
  'skill-clean': '{folder} meets the Agent Skills specification.',
  'skill-unclean': '{folder} has faults.',
  'skill-tokens':
    'Tokens, as an estimate of o200k_base: {skill} in SKILL.md, of which {frontMatter} are always loaded; {linked} in the Markdown that it links to.',
};
