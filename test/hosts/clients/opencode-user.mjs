// Stands in for OpenCode's interface, since `run` can neither answer questions nor compact. It starts a server and
// plays the script in its argument: the prompts to send, or "/compact", and the answers to each question.
import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';

const { prompts, replies = [] } = JSON.parse(process.argv[2]);
const server = spawn('opencode', ['serve', '--port', '4096'], { stdio: ['ignore', 'pipe', 'inherit'] });
for await (const line of server.stdout.iterator({ destroyOnReturn: false })) if (line.includes('listening')) break;

async function call(route, body) {
  const request = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`http://127.0.0.1:4096${route}`, request);
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  return response.json();
}

async function answerQuestions() {
  for (const answers of replies) {
    let question;
    for (; !question; await setTimeout(100)) [question] = await call('/question');
    await call(`/question/${question.id}/reply`, { answers });
  }
}

async function converse(session) {
  for (const text of prompts) {
    if (text === '/compact') await call(`${session}/summarize`, { providerID: 'mock', modelID: 'mock' });
    else await call(`${session}/message`, { parts: [{ type: 'text', text }] });
  }
}

const { id } = await call('/session', {});
await Promise.all([converse(`/session/${id}`), answerQuestions()]);
process.exit(0);
