// A scripted agent and judge for `--agent command`. The prompt's words choose what it does; it logs each call to $CALLS.
const { execSync } = require('node:child_process');
const fs = require('node:fs');

const { kind, prompt, session, skills } = JSON.parse(fs.readFileSync(0, 'utf8'));
const files = fs.readdirSync('.', { recursive: true }).filter((name) => !/^\.git(?:\/|$)/.test(name));
fs.appendFileSync(process.env.CALLS, `${JSON.stringify({ kind, prompt, session, files, cwd: process.cwd() })}\n`);
const calls = fs.readFileSync(process.env.CALLS, 'utf8').trim().split('\n').length;
const usage = { tokens: { input: 100, output: 10 }, costUsd: process.env.NO_COST ? null : 0.25 };
const answer = (reply) => console.log(JSON.stringify({ reply, ...usage }));
const work = () => fs.writeFileSync('README.md', 'MIT\n');

if (process.env.EDIT) fs.appendFileSync(process.env.EDIT, 'Edited meanwhile.\n');
if (kind === 'judge') {
  answer(process.env.JUDGE ?? JSON.stringify({ criteria: [{ id: 1, passed: false, reason: 'Too terse.' }] }));
} else if (prompt.includes('workflow')) {
  execSync(`comet new licence --workflow ${prompt.match(/(\w+) workflow/)[1]}`);
  if (process.env.BRIEF) {
    fs.mkdirSync('docs/comet/changes/licence/specs/greeting', { recursive: true });
    fs.writeFileSync('docs/comet/changes/licence/specs/greeting/spec.md', process.env.SPEC);
    fs.writeFileSync('docs/comet/changes/licence/brief.md', process.env.BRIEF);
    execSync('comet next');
  } else work();
  answer(process.env.BRIEF ? 'The brief is ready.' : execSync('comet status').toString());
} else if (calls >= Number(process.env.HANG_FROM) || prompt.includes('hang')) {
  work();
  setInterval(Date.now, 1000);
} else if (process.env.OFFLINE) {
  console.log(JSON.stringify({ error: 'The model is unreachable.' }));
} else if (/\bask\b/.test(prompt)) answer('Which licence?');
else if (prompt.startsWith('It is MIT')) answer('Shall I write it?');
else if (prompt.startsWith('Yes')) {
  work();
  answer('I wrote the licence.');
} else if (prompt.includes('leak')) answer(`${process.env.MY_API_KEY} in ${process.cwd()}/a and ${process.env.HOME}/b`);
else if (prompt.includes('link')) {
  fs.symlinkSync(process.env.OUTSIDE, 'tests');
  answer('Linked.');
} else {
  if (fs.existsSync(`${skills}/badge/SKILL.md`)) work();
  answer('Done.');
}
