// A dsh plugin that stands in for the web interface, since the headless runner can neither resume nor answer questions.
// It continues the one saved conversation. "/compact" compacts it first; a question gets the answer that its id names.
import fs from 'node:fs';
import path from 'node:path';

export const inject = ['agents', 'agentDefaultModel', 'compaction', 'headlessStartup', 'sessions', 'userQuestions'];

const ANSWERS = { chosen: { selected: ['Yes'] }, skipped: { selected: [] } };

async function converse(ctx) {
  await ctx.get('loader').await();
  const saved = fs.readdirSync(path.join(process.env.HOME, '.dsh/sessions'), { recursive: true });
  const resumeSessionId = saved.map((file) => path.basename(file)).find((name) => name.startsWith('session-'));
  const { agent } = await ctx.agents.resume({
    resumeSessionId,
    agentOptions: ctx.agentDefaultModel.currentSelection(),
  });
  for (const text of ctx.headlessStartup.task.split('\n')) {
    await agent.whenIdle();
    const content = [{ type: 'text', text }];
    if (text === '/compact') await ctx.compaction.compactNow(agent, new AbortController().signal);
    else agent.followup({ id: crypto.randomUUID(), role: 'user', content, source: { kind: 'user' } });
  }
  await agent.whenIdle();
  await ctx.sessions.flush(agent.session);
}

export function apply(ctx) {
  ctx.userQuestions.registerProvider({
    ask: async ({ questions }) => ({ answers: questions.map(({ id }) => ({ id, ...ANSWERS[id] })) }),
  });
  const exit = ctx.get('appExit');
  converse(ctx).then(
    () => exit(0),
    (error) => {
      console.error(error);
      exit(1);
    },
  );
}
