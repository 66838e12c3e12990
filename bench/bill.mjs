// A two-task Flow change to the demo's sample project: all that an agent and its workers write, in both languages.
import fs from 'node:fs';
import { CHANGE, SOURCE } from './fixtures.mjs';

export const FOLDER = `.specs/${CHANGE}`;

/** The files of each task. T01 is serial and T02 parallel, so the change stops in both execute nodes. */
export const WORK = {
  T01: { [SOURCE]: fs.readFileSync(new URL('../content/demo/agent/repair.cjs', import.meta.url), 'utf8') },
  T02: {
    'receipt.test.cjs': `const assert = require('node:assert');
const receipt = require('./src/receipt.cjs');

assert.deepEqual(receipt(1000, ['Ada', 'Bo', 'Cy']), ['Ada: 3.34', 'Bo: 3.33', 'Cy: 3.33']);
assert.deepEqual(receipt(10, ['Ada', 'Bo']), ['Ada: 0.05', 'Bo: 0.05']);
console.log('2 receipts match');
`,
    'src/receipt.cjs': `const split = require('./split.cjs');

module.exports = function receipt(cents, names) {
  return split(cents, names.length).map((share, index) => \`\${names[index]}: \${(share / 100).toFixed(2)}\`);
};
`,
  },
};

const tasks = (first, second) => `\`\`\`xml
<task id="T01" parallel="false" status="pending">
  <name>${first.name}</name>
  <read_files>test.cjs</read_files>
  <write_files>${SOURCE}</write_files>
  <action>${first.action}</action>
  <verify>node test.cjs</verify>
  <done>${first.done}</done>
  <depends_on></depends_on>
</task>

<task id="T02" parallel="true" status="pending">
  <name>${second.name}</name>
  <read_files>${SOURCE}</read_files>
  <write_files>
    src/receipt.cjs
    receipt.test.cjs
  </write_files>
  <action>${second.action}</action>
  <verify>node receipt.test.cjs</verify>
  <done>${second.done}</done>
  <depends_on>T01</depends_on>
</task>
\`\`\``;
const COMMANDS = '```sh\nnode test.cjs\nnode receipt.test.cjs\n```';
const TODAY = new Date().toISOString().slice(0, 10);

/** Each node's documents by path, from each title and body. */
const documents = (title, bodies) =>
  Object.fromEntries(
    Object.entries(bodies).map(([name, body]) => [
      `${FOLDER}/${name}.md`,
      `# ${name}: ${title}\n\n- **Change ID**: ${CHANGE}\n\n${body}\n`,
    ]),
  );
const inEnglish = (bodies) => documents('Split a bill to the cent', bodies);
const inChinese = (bodies) => documents('分摊账单，精确到分', bodies);

const en = {
  request: 'split a bill among friends, and show what each owes',
  open: {
    '.specs/CONTEXT.md': `# CONTEXT

## Overview

A small library that shares a bill among people. Source is in \`src/\`, and the tests are plain scripts beside it.

## Tech stack

Node.js and CommonJS, with no dependencies. \`node test.cjs\` runs the tests.

## Terms

- **Bill**: a total, in whole cents.
- **Share**: the part of a bill that one person pays, in whole cents.

## Existing abstractions

- \`src/split.cjs\` turns a bill into an array of shares.

## Scan

- **last_intel_scan**: ${TODAY}
`,
    ...inEnglish({
      CHANGE: `## Why

\`split\` gives the whole bill to one person, so friends work out their shares by hand and often lose a cent.

## What

Divide a bill among any number of people, and print one line for each with what they owe.

## Impact

\`split\` takes the number of people. \`receipt\` is new.

## Out of scope

Tips, unequal shares and currency symbols.`,
      REQUIREMENT: `## User stories

- As the one who paid, I want shares that add up to the bill, so that I am paid back in full.
- As a guest, I want to see my name beside what I owe.

## Acceptance criteria

### AC-1 · An even bill

- **Given** a bill of 900 cents
- **When** 3 people split it
- **Then** each pays 300

### AC-2 · No cent is lost

- **Given** a bill of 1000 cents
- **When** 3 people split it
- **Then** the shares are 334, 333 and 333

### AC-3 · A receipt

- **Given** a bill of 1000 cents
- **When** Ada, Bo and Cy ask for a receipt
- **Then** its lines are "Ada: 3.34", "Bo: 3.33" and "Cy: 3.33"`,
    }),
  },
  design: inEnglish({
    DESIGN: `## 0. Tech stack

Node.js and CommonJS, as now. No new dependency.

## 1. Decisions

- Divide in whole cents, and give the remainder to the first people, a cent each. Rounding each share would lose or invent a cent.
- Format in a module of its own, so that \`split\` still returns numbers that callers can add.

## 5. Risks

The first person named always pays the odd cent. Callers who mind can rotate the names.

## Breaking changes

- \`split\` now needs the number of people. Its only caller, \`test.cjs\`, passes it already.`,
  }),
  plan: inEnglish({
    TASK: `## Tasks\n\n${tasks(
      {
        name: 'Split to the cent',
        action:
          'Give each person the bill divided by their number, rounded down. Add a cent each, from the first, until the remainder is gone.',
        done: 'AC-1 and AC-2 hold.',
      },
      {
        name: 'Print a receipt',
        action:
          'Add receipt(cents, names), which calls split and returns a "name: amount" line for each, with two decimals. Test AC-3 and a share below ten cents.',
        done: 'AC-3 holds.',
      },
    )}`,
  }),
  notes: {
    T01: [
      'split divides in whole cents and hands out the remainder from the first person on.',
      'One expression decides each share. Nothing is repeated, and no other module changed.',
    ],
    T02: [
      'Added receipt, which names each share and shows it with two decimals, and its test.',
      'It reuses split and divides no bill itself. The dependency runs one way.',
    ],
  },
  review: inEnglish({
    REVIEW: `## Spec compliance

\`test.cjs\` covers AC-1 and AC-2, and \`receipt.test.cjs\` covers AC-3. Nothing out of scope was added.

## Code quality

Both functions are pure. Cents become a decimal only when a line is printed.

## Findings

### Minor

- A bill split among 0 people gives an empty array, where an error would be clearer. [deferred]

## Lessons

- [money] Test a total that does not divide evenly: an even one hides a lost cent.`,
    TEST: `## 0. Scope of testing

Function: two splits and two receipts. Performance, security, compatibility and observability are not tested: the change is two pure functions with no input or output of their own.

## Verification commands

${COMMANDS}`,
  }),
  summary: 'Splits a bill to the cent and prints a receipt.',
};

const zh = {
  request: '和朋友分摊账单，并列出每人应付多少',
  open: {
    '.specs/CONTEXT.md': `# CONTEXT

## 项目概要

一个分摊账单的小型库。源码在 \`src/\`，测试是根目录下的普通脚本。

## 技术栈

Node.js 与 CommonJS，没有依赖。用 \`node test.cjs\` 运行测试。

## 域语言

- **账单**：总金额，以分为单位的整数。
- **份额**：一个人应付的部分，以分为单位的整数。

## 既有抽象索引

- \`src/split.cjs\` 把账单变成份额数组。

## intel-scan 元数据

- **last_intel_scan**: ${TODAY}
`,
    ...inChinese({
      CHANGE: `## Why（为什么做）

\`split\` 把整张账单算给一个人，大家只好手算，常常差一分钱。

## What（做什么）

把账单分给任意人数，并为每人列出一行应付金额。

## 影响面

\`split\` 增加人数参数；新增 \`receipt\`。

## 范围排除

小费、不等额分摊和货币符号。`,
      REQUIREMENT: `## 用户故事

- 作为付款人，我希望各份之和等于账单，以便如数收回垫款。
- 作为同行的人，我希望在自己的名字旁看到应付金额。

## 验收准则（AC）

### AC-1 · 能整除的账单

- **Given** 账单为 900 分
- **When** 3 人分摊
- **Then** 每人付 300 分

### AC-2 · 一分不差

- **Given** 账单为 1000 分
- **When** 3 人分摊
- **Then** 份额为 334、333、333

### AC-3 · 收据

- **Given** 账单为 1000 分
- **When** Ada、Bo、Cy 索取收据
- **Then** 各行为 "Ada: 3.34"、"Bo: 3.33"、"Cy: 3.33"`,
    }),
  },
  design: inChinese({
    DESIGN: `## 0. 技术栈选定

沿用 Node.js 与 CommonJS，不加依赖。

## 1. 决策清单

- 按整数分相除，余数从第一人起每人加一分。逐份四舍五入会多出或丢掉一分。
- 格式化放在单独的模块，\`split\` 仍返回可相加的数字。

## 5. 风险

零头总由排在前面的人承担。介意的调用方可以轮换名单。

## 破坏性变更

- \`split\` 现在必须传入人数。唯一的调用方 \`test.cjs\` 已经传了。`,
  }),
  plan: inChinese({
    TASK: `## 任务清单\n\n${tasks(
      {
        name: '分摊到分',
        action: '账单除以人数并向下取整，再从第一人起每人加一分，直到分完余数。',
        done: 'AC-1 与 AC-2 成立。',
      },
      {
        name: '列出收据',
        action:
          '新增 receipt(cents, names)：调用 split，为每人返回一行“名字: 金额”，保留两位小数。测试 AC-3 和不足一角的份额。',
        done: 'AC-3 成立。',
      },
    )}`,
  }),
  notes: {
    T01: ['split 按整数分相除，余数从第一人起分配。', '每份由一个表达式决定，没有重复，也未改动其他模块。'],
    T02: ['新增 receipt 及其测试，为每份标上名字并保留两位小数。', '复用 split，自己不分摊；依赖是单向的。'],
  },
  review: inChinese({
    REVIEW: `## 第一轮 · Spec 合规审查

\`test.cjs\` 覆盖 AC-1 与 AC-2，\`receipt.test.cjs\` 覆盖 AC-3。没有超出范围的内容。

## 第二轮 · 代码质量审查

两个函数都是纯函数，只在输出时才把分换成小数。

## 发现

### Minor

- 0 人分摊时返回空数组，报错会更清楚。[转待办]

## 教训

- [money] 要测试除不尽的金额：能整除的金额会掩盖丢失的一分钱。`,
    TEST: `## 0. 本次测试范围声明

功能：两种分摊、两张收据。性能、安全、兼容和可观测未测：本变更只有两个纯函数，自身没有输入输出。

## 验证命令

${COMMANDS}`,
  }),
  summary: '分摊账单精确到分，并列出收据。',
};

export const BILL = { en, 'zh-CN': zh };

/** The command that a task's prompt ends with, as its worker fills it in. */
export function returnIn(prompt, [summary, selfCheck]) {
  const notes = [summary, selfCheck];
  return [...prompt.matchAll(/comet return .*/g)].at(-1)[0].replace(/"<[^>]*>"/g, () => `"${notes.shift()}"`);
}
