import { type Refusal, refuse } from '../engine/finding.ts';

export function parseJson(text: string, path?: string): { data: unknown } | Refusal {
  try {
    return { data: JSON.parse(text.trim()) };
  } catch (error) {
    const reason = (error as SyntaxError).message;
    const position = Number(reason.match(/position (\d+)/)?.[1] ?? 0) + text.length - text.trimStart().length;
    const line = text.slice(0, position).split('\n').length;
    return refuse('gate', { id: 'json-invalid', params: { reason }, ...(path && { path, line }) });
  }
}
