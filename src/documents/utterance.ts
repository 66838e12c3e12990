/** What a user's message asks for, as far as resuming goes. `work` is any other request. */
export type Intent = 'decline' | 'resume' | 'question' | 'commit' | 'work';

const CLAUSE_END =
  /(?<=[,;!?\n。]|\.(?=\s))|\b(?:but|instead|and then)\b|(?=\b(?:without|and do(?:n'?t| not))\b)|但是|而是|然后/;
const NEGATED =
  /\b(?:don'?t|do not|not|never|without|skip|stop|no need)\b|不要|不用|不必|不想|不需要|无需|(?<![分特区识级类个])别|不再|先不|暂不|停止|不(?=继续|恢复|走)/;
const RESUME =
  /\b(?:continu(?:e|ing)|resum(?:e|ing)|proceed|carry on|go on|go ahead|keep going|pick (?:\w+ )?up|left off|finish (?:it|up|the change)|next step)\b|继续|接着|恢复(?=$|[^\p{L}]|一下|之前|上次|刚才|工作|任务|变更|流程|[a-z])|往下做|下一步|做完/u;
const WORKFLOW = /\b(?:comet|workflow)\b|工作流|流程/;
const QUESTION =
  /^(?:please )?(?:what|why|how|where|when|which|who|is|are|does|did|explain|describe|summari[sz]e|show me|tell me)\b|什么|为何|怎么|如何|哪|是否|解释|介绍|总结/;
const COMMIT = /\b(?:commit|push)\b|提交|推送/;

/** Reads English and Chinese by keywords. A negated clause asks for nothing, and `names` are matched as whole words. */
export function readUtterance(text: string, names: readonly string[]): { intent: Intent; named: string[] } {
  const clauses = text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .split(CLAUSE_END)
    .map((clause) => clause.trim());
  const [negated, asked] = [true, false].map((is) => clauses.filter((clause) => NEGATED.test(clause) === is));
  const words = new Set(asked?.join(' ').match(/[a-z0-9-]+/g));
  const named = names.filter((name) => words.has(name));
  // A change called resume-upload or commit-log says nothing by its name.
  const plain = (some: string[] = []): string[] =>
    some.map((clause) => clause.replace(/[a-z0-9-]+/g, (word) => (names.includes(word) ? 'it' : word)));
  const requests = plain(asked).filter((clause) => !QUESTION.test(clause));
  const says = (pattern: RegExp, some: string[]): boolean => some.some((clause) => pattern.test(clause));

  if (says(WORKFLOW, plain(negated))) return { intent: 'decline', named };
  if (says(RESUME, requests)) return { intent: 'resume', named };
  if (says(RESUME, plain(negated))) return { intent: 'decline', named };
  if (says(QUESTION, plain(asked))) return { intent: 'question', named };
  return { intent: says(COMMIT, requests) ? 'commit' : 'work', named };
}
