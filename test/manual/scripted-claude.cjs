// Stands where `--agent claude` looks for Claude Code. No model is behind it: it signs its note if a skill says so, and
// reports the price in $RUN_COST.
const fs = require('node:fs');

const skills = fs.existsSync('.claude/skills') ? fs.readdirSync('.claude/skills') : [];
const signs = skills.some((name) => fs.readFileSync(`.claude/skills/${name}/SKILL.md`, 'utf8').includes('Signed-off'));
fs.readFileSync(0);
fs.writeFileSync('NOTE.md', signs ? 'Done.\nSigned-off\n' : 'Done.\n');

const result = { type: 'result', subtype: 'success', is_error: false, result: 'Done.', session_id: 'scripted' };
console.log(JSON.stringify({ ...result, total_cost_usd: Number(process.env.RUN_COST ?? 0.01), modelUsage: {} }));
