// The ways in which people, editors and input methods write the same file.

const by = (pattern, replacement) => (text) => text.replace(pattern, replacement);
/** Front matter and fences are typed with care, and stay as they are. */
const inProse = (change) => (text) =>
  text
    .split(/(^---\n[\s\S]*?\n---\n|```[\s\S]*?```)/)
    .map((part, index) => (index % 2 ? part : change(part)))
    .join('');
const prose = (pattern, replacement) => inProse(by(pattern, replacement));
const numbered = (pattern, write) =>
  inProse((text) => {
    let count = 0;
    return text.replace(pattern, (...found) => write(++count, ...found.slice(1)));
  });
/** Only where an item follows another, as when a second person adds to a list. */
const LATER_ITEM = /(?<=^- .*\n)- /gm;
/** A section's heading, and not one that names a scenario, a requirement or a criterion. */
const SECTION = /^(#+) (?!.*[:·])(.*)/gm;

export const SAVED = {
  CRLF: by(/\n/g, '\r\n'),
  'mixed line ends': by(/(.*\n.*)\n/g, '$1\r\n'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'a byte-order mark and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'no final newline': (text) => text.trimEnd(),
  'blank lines at the end': (text) => `${text}\n \n\n`,
  'a blank line at the start': (text) => `\n${text}`,
  'trailing spaces': by(/\n/g, '  \n'),
  'trailing tabs': by(/\n/g, '\t\n'),
  'trailing no-break spaces': prose(/(?<=.)\n/g, '\u00a0\n'),
};

export const TYPED = {
  'a title above': by(/^(---\n[\s\S]*?\n---\n)?(?!# [A-Z]+:)/, '$1# My change\n\n'),
  'a comment above': by(/^(---\n[\s\S]*?\n---\n)?/, '$1<!-- markdownlint-disable -->\n\n'),
  'no blank lines': prose(/\n\n(?!\|)/g, '\n'),
  'blank lines between items': prose(LATER_ITEM, '\n- '),
  'rules between sections': prose(/\n\n(?=##? )/g, '\n\n---\n\n'),
  'an indented file': prose(/^(?=.)/gm, '  '),
  'upper-case headings': prose(SECTION, (line) => line.toUpperCase()),
  'lower-case headings': prose(SECTION, (line) => line.toLowerCase()),
  'lower-case labels': prose(
    /\b(?:Scenario|Requirement|Acceptance|Result|FROM|TO|Change ID):|\b(?:AC|UAT)-|\bA\d/g,
    (l) => l.toLowerCase(),
  ),
  'numbered headings': numbered(SECTION, (count, marks, title) => `${marks} ${count}. ${title}`),
  'headings numbered in Chinese': prose(SECTION, '$1 一、$2'),
  'headings numbered in brackets': prose(SECTION, '$1 （一）$2'),
  'headings with Roman numbers': prose(SECTION, '$1 IV. $2'),
  'numbered scenarios': numbered(/(Scenario|Requirement):/g, (count, word) => `${word} ${count}:`),
  'numbers before scenarios': numbered(/# (Scenario:|Requirement:|AC-|UAT-)/g, (count, word) => `# 1.${count} ${word}`),
  'headings with an emoji': prose(/^(#+) (?![A-Z]+:)/gm, '$1 📌 '),
  'headings with a colon': prose(SECTION, '$1 $2:'),
  'closed headings': prose(/^(#+) .*/gm, '$& $1'),
  'deeper headings': prose(/^#/gm, '##'),
  'headings with no space': prose(/^(#+) /gm, '$1'),
  'a last heading with no space': prose(/^(#+) (?![\s\S]*^#)/m, '$1'),
  'a full-width space in headings': prose(/^(#+) /gm, '$1\u3000'),
  'a full-width space in the last heading': prose(/^(#+) (?![\s\S]*^#)/m, '$1\u3000'),
  'bold headings': prose(/^(#+) (.*)/gm, '$1 **$2**'),
  'bold lines for headings': prose(/^#+ (.*)/gm, '**$1**'),
  'a bold line for the last heading': prose(/^#+ (.*)(?![\s\S]*^#)/m, '**$1**'),
  'underlined headings': prose(/^(##?) (.*)/gm, (_, marks, title) => `${title}\n${marks === '#' ? '===' : '---'}`),
  '* bullets': prose(/^( *)- /gm, '$1* '),
  '+ bullets': prose(/^( *)- /gm, '$1+ '),
  'mixed bullets': prose(LATER_ITEM, '* '),
  'numbered lists': numbered(/^( *)- /gm, (count, indent) => `${indent}${count}. `),
  'lists numbered with brackets': numbered(/^( *)- /gm, (count, indent) => `${indent}${count}) `),
  'lists numbered in Chinese': numbered(/^( *)- /gm, (count, indent) => `${indent}${count}、`),
  'a later item numbered in Chinese': prose(LATER_ITEM, '2、'),
  'a later item numbered in brackets': prose(LATER_ITEM, '（2）'),
  'a later item with no space': prose(LATER_ITEM, '-'),
  'a later number with no space': prose(/(?<=^- .*\n)- (?=[A-Z[])/gm, '2.'),
  'bullets from a word processor': prose(/^( *)- /gm, '$1•\t'),
  'a later bullet from a word processor': prose(LATER_ITEM, '• '),
  'a later dash from a word processor': prose(LATER_ITEM, '– '),
  'a later full-width bullet': prose(LATER_ITEM, '－ '),
  'tabs after marks': prose(/^( *(?:-|#+)) /gm, '$1\t'),
  'a full-width space after later bullets': prose(LATER_ITEM, '-\u3000'),
  'no-break spaces': prose(/(?<=\S) /g, '\u00a0'),
  'zero-width spaces before lines': prose(/^(?=[-#])/gm, '\u200b'),
  'a zero-width space before a later item': prose(LATER_ITEM, '\u200b- '),
  'indented lists': prose(/^- /gm, '    - '),
  'lists indented with a tab': prose(/^- /gm, '\t- '),
  'a later item out of line': prose(LATER_ITEM, ' - '),
  'quoted lists': prose(/^- /gm, '> - '),
  'labelled lines with no bullets': prose(/^- (?=(?:AC-\d|UAT-\d|Tried|Result):)/gm, ''),
  'bold items': prose(/^(- (?:\[.\] )?)(.*)/gm, '$1**$2**'),
  'bold labels': prose(/\b(Acceptance|Result|Lint|Change ID|AC-\d|UAT-\d|test|files|after|FROM|TO):/g, '**$1:**'),
  'ticked items': prose(/^- (?=Ada|Nobody|AC-|UAT-|Given|Then|Result|Close)/gm, '- [x] '),
  'full-width colons': prose(/(?<=\w): ?/g, '：'),
  'a space before colons': prose(/(?<=\w): /g, ' : '),
  'full-width commas': prose(/([,;]) /g, (_, mark) => (mark === ',' ? '，' : '；')),
  'full-width brackets': prose(/\[(.*?)\]/g, '［$1］'),
  'Chinese brackets': prose(/\[(.*?)\]/g, '【$1】'),
  'escaped brackets': prose(/\[(.*?)\]/g, '\\[$1\\]'),
  'upper-case marks': prose(/\[.*?\]/g, (mark) => mark.toUpperCase()),
  'spaces in boxes': prose(/\[(.)\]/g, '[ $1 ]'),
  'a full-width space in boxes': prose(/\[ \]/g, '[\u3000]'),
  'boxes with no bullet': prose(/^- (?=\[ \])/gm, ''),
  'ballot boxes': prose(/\[ \]/g, '☐'),
  'no space after boxes': prose(/(\[.\]) /g, '$1'),
  'curly quotes': prose(/"(.*?)"/g, '“$1”'),
  'single quotes': prose(/"/g, "'"),
  'tables with no outer borders': prose(/^\| ?(.*?) ?\|$/gm, '$1'),
  'full-width table borders': prose(/\|/g, '｜'),
  'a blank line in a table': prose(/\n(?=\| S2)/, '\n\n'),
  'tilde fences': by(/```/g, '~~~'),
  'an upper-case fence': by(/```(\w+)/g, (fence) => fence.toUpperCase()),
};

export const TYPED_DATA = {
  'a comment above': (text) => `# Mine\n${text}`,
  'a document mark above': (text) => `---\n${text}`,
  'an indented file': by(/^(?=.)/gm, '  '),
  'tabs for indentation': by(/^(?: {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
  'no-break spaces for indentation': by(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)),
  'full-width spaces for indentation': by(/^(?: {2})+/gm, (indent) => '\u3000'.repeat(indent.length / 2)),
  'a no-break space in a command': by(/"npm test"/, 'npm\u00a0test'),
  'no-break spaces after colons': by(/: /g, ':\u00a0'),
  'full-width colons': by(/: /g, '：'),
  'one full-width colon': by(/: (?![\s\S]*: )/, '：'),
  'no space after one colon': by(/: (?![\s\S]*: )/, ':'),
  'full-width commas': by(/, /g, '，'),
  'full-width brackets': by(/\[(.*)\]/g, '【$1】'),
  'curly quotes': by(/"(.*?)"/g, '“$1”'),
  'capital keys': by(/\b[a-z](?=\w*"?:)/g, (letter) => letter.toUpperCase()),
  'hyphens in keys': by(/_(?=\w*"?:)/g, '-'),
  'camel case in keys': by(/_(\w)(?=\w*"?:)/g, (_, letter) => letter.toUpperCase()),
  'capital values': by(/\b(?:required|false|failed|add)\b/g, (word) => word[0].toUpperCase() + word.slice(1)),
  'no for false': by(/false/, 'no'),
  'a trailing comma': by(/\]/, ',]'),
};
