// A tokenizer's vocabulary would be larger than the rest of Comet, so the text is cut as o200k_base cuts it before
// merging, and each kind of piece is given its usual cost.
const PIECE =
  /[^\r\n\p{L}\p{N}]?(?:(?<wide>[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+)|(?<word>[A-Z]*[a-z]+|[A-Z]+)|(?<other>[\p{L}\p{M}]))|\p{N}{1,3}| ?(?<signs>[^\s\p{L}\p{N}]+)[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+/gu;

function costOf({ 0: piece, groups: { wide, word, other, signs } = {} }: RegExpExecArray): number {
  const isJoined = !piece.startsWith(' ') && piece !== (wide ?? word);
  if (wide) return Math.max(1, wide.length * 0.83) + (isJoined ? 0.7 : 0.2);
  if (word) return 1 + Math.max(0, word.length - 6) * 0.1 + (isJoined ? 0.4 : 0);
  if (signs) return 1 + Math.max(0, signs.length - 2) * 0.2;
  return other ? 0.35 : 1;
}

/** About how many tokens o200k_base makes of English or Chinese Markdown. */
export function estimateTokens(text: string): number {
  return Math.round([...text.matchAll(PIECE)].reduce((sum, piece) => sum + costOf(piece), 0));
}
