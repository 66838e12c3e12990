const NAME_WEIGHT = 3;
const FILLER = new Set(
  'add all and any are bug but can change fix for from has have into let make must new not only shall should support that the their them then this update use user when will with'.split(
    ' ',
  ),
);

export interface Match {
  capability: string;
  confidence: 'high' | 'medium' | 'low';
  words: string[];
}

/** Chinese has no spaces, so each pair of neighbouring characters stands for a word. */
function wordsOf(text: string): Set<string> {
  const plain = text.normalize('NFKC').toLowerCase();
  const spelt = (plain.match(/[a-z][a-z0-9]{2,}/g) ?? []).map((word) =>
    FILLER.has(word) ? word : word.replace(/(?<=\w{2}[^s])s$/, ''),
  );
  const pairs = [...plain.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = '']) => pair);
  return new Set([...spelt, ...pairs].filter((word) => !FILLER.has(word)));
}

/** The one spec that shares clearly more words with the task than any other. Words that most specs have say nothing. */
export function matchTask(task: string, specs: Record<string, string>): Match | null {
  const wanted = [...wordsOf(task)];
  const read = Object.entries(specs).map(([capability, text]) => ({
    capability,
    name: wordsOf(capability),
    text: wordsOf(text),
  }));
  const telling = wanted.filter(
    (word) => read.filter(({ text }) => text.has(word)).length <= Math.ceil(read.length / 2),
  );
  const [best, second] = read
    .map(({ capability, name, text }) => {
      const named = wanted.filter((word) => name.has(word));
      const used = telling.filter((word) => text.has(word) && !name.has(word));
      const confidence: Match['confidence'] = !named.length ? 'low' : named.length === name.size ? 'high' : 'medium';
      return { capability, confidence, words: [...named, ...used], score: named.length * NAME_WEIGHT + used.length };
    })
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < NAME_WEIGHT || best.score - (second?.score ?? 0) < 2) return null;
  return { capability: best.capability, confidence: best.confidence, words: best.words };
}
