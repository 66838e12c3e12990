import { isRefusal, type Message, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { Results } from '../records.ts';
import { shareable } from './shareable.ts';
import { inOrder } from './summarise.ts';
import { uploadToLangsmith } from './upload-to-langsmith.ts';

/** Sends the runs, and says where they went. A failure is a refusal, and leaves the local records as they are. */
export type SendResults = (root: string, results: Results) => Promise<Message | Refusal>;

/** Call it before any agent runs: it refuses at once when there is no key, and neither loads the SDK nor connects. */
export function openLangsmith(): SendResults | Refusal {
  const setting = (key: string) => process.env[`LANGSMITH_${key}`]?.trim() || process.env[`LANGCHAIN_${key}`]?.trim();
  const [apiKey, apiUrl] = [setting('API_KEY'), setting('ENDPOINT') || undefined];
  if (!apiKey) return refuse('usage', message('langsmith-no-key'));
  if (apiUrl && !(URL.canParse(apiUrl) && /^https?:\/\//i.test(apiUrl)))
    return refuse('usage', message('langsmith-bad-endpoint'));
  return async (root, { experiment, runs }) => {
    const project = setting('PROJECT') || `comet-${experiment.id}`;
    const results = shareable(root, { experiment, runs: inOrder(experiment, runs) });
    const refusal = await uploadToLangsmith({ apiKey, apiUrl, project }, results);
    return isRefusal(refusal) ? shareable(root, refusal) : message('langsmith-sent', { runs: runs.length, project });
  };
}
