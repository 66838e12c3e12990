// Calls one of an evaluation's agents, from inside the isolation. Its argument is a JSON list: settings, method, requests.
import { agentFor } from '../../../src/eval/agents/index.ts';

async function main([settings, method, requests]) {
  const agent = agentFor({ model: null, baseUrl: null, command: null, ...settings });
  const answers = [];
  for (const { env, ...request } of requests) {
    const session = answers.at(-1)?.session ?? null;
    answers.push(await agent[method]({ session, timeoutMs: 60_000, env: { ...process.env, ...env }, ...request }));
  }
  console.log(JSON.stringify(answers));
}

void main(JSON.parse(process.argv[2]));
