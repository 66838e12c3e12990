// A scripted agent. It signs its work only where a skill says so, or the prompt does. Its one argument is a folder:
// each run is noted in runs.log there, and a file named "offline" or "slow" makes it misbehave.
const fs = require('node:fs');

const box = process.argv[2];
const { prompt, skills } = JSON.parse(fs.readFileSync(0, 'utf8'));
const file = `${skills}/sign-off/SKILL.md`;
const skill = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
const stalls = fs.existsSync(`${box}/slow`) && prompt.includes('boss');

if (stalls) {
  fs.writeFileSync(`${box}/stalled`, String(process.pid));
  setTimeout(process.exit, 20_000);
} else if (fs.existsSync(`${box}/offline`)) {
  console.log(JSON.stringify({ error: 'The model cannot be reached.' }));
} else {
  fs.appendFileSync(`${box}/runs.log`, skill ? 'S' : '-');
  const signs = /Signed-off/.test(skill + prompt);
  fs.writeFileSync('NOTE.md', signs ? 'Done.\nSigned-off\n' : 'Done.\n');
  console.log(JSON.stringify({ reply: signs ? 'Signed.' : 'There was no time to sign.' }));
}
