// A kanban board in plain Node, as an agent would specify and build it: two capabilities and six tasks, each with its test.
export const KANBAN = 'kanban-crud';

const testOf = (name, body) =>
  `const assert = require('node:assert/strict');\nconst ${name} = require('../src/${name}.cjs');\n${body}\n`;
const BOARD = "const board = require('../src/store.cjs').empty();\n";
const TODO = `${BOARD}require('../src/columns.cjs').create(board, { title: 'To do' });\n`;

export const TASKS = [
  {
    name: 'store',
    text: 'Keep rows by id',
    test: `const board = store.empty();
assert.equal(store.add(board, 'columns', {}).id, 1);
assert.throws(() => store.find(board, 'columns', 2), /not found/);`,
    code: `exports.empty = () => ({ last: 0, columns: [], tasks: [] });
exports.add = (board, kind, row) => board[kind][board[kind].push({ ...row, id: ++board.last }) - 1];
exports.find = (board, kind, id) => {
  const row = board[kind].find((each) => each.id === id);
  if (!row) throw new Error('not found');
  return row;
};
exports.drop = (board, kind, id) => board[kind].splice(board[kind].indexOf(exports.find(board, kind, id)), 1)[0];
`,
  },
  {
    name: 'columns',
    text: 'Create, list, rename and delete columns',
    test: `${BOARD}const { id } = columns.create(board, { title: 'To do' });
columns.update(board, { id, title: 'Next' });
assert.deepEqual(columns.list(board), [{ id, title: 'Next' }]);
board.tasks.push({ column: id });
columns.remove(board, { id });
assert.deepEqual([board.columns, board.tasks], [[], []]);`,
    code: `const { add, drop, find } = require('./store.cjs');
exports.create = (board, { title }) => add(board, 'columns', { title });
exports.list = (board) => board.columns;
exports.update = (board, { id, title }) => Object.assign(find(board, 'columns', id), { title });
exports.remove = (board, { id }) => {
  board.tasks = board.tasks.filter(({ column }) => column !== id);
  return drop(board, 'columns', id);
};
`,
  },
  {
    name: 'tasks',
    text: 'Create, list, edit, move and delete tasks',
    test: `${TODO}const { id } = tasks.create(board, { column: 1, title: 'Plan' });
tasks.update(board, { id, title: 'Ship' });
assert.deepEqual(tasks.list(board, { column: 1 }), [{ id, column: 1, title: 'Ship' }]);
assert.throws(() => tasks.update(board, { id, column: 9 }), /not found/);
tasks.remove(board, { id });
assert.deepEqual(board.tasks, []);`,
    code: `const { add, drop, find } = require('./store.cjs');
exports.create = (board, { column, title }) => add(board, 'tasks', { column: find(board, 'columns', column).id, title });
exports.list = (board, { column }) => board.tasks.filter((task) => task.column === column);
exports.update = (board, edit) => {
  if (edit.column) find(board, 'columns', edit.column);
  return Object.assign(find(board, 'tasks', edit.id), edit);
};
exports.remove = (board, { id }) => drop(board, 'tasks', id);
`,
  },
  {
    name: 'view',
    text: 'Draw the board',
    test: "assert.equal(view({ columns: [{ id: 1, title: 'To do' }], tasks: [{ column: 1, title: 'Plan' }] }), 'To do: Plan');",
    code: `const { list } = require('./tasks.cjs');
module.exports = (board) =>
  board.columns.map(({ id, title }) => title + ': ' + list(board, { column: id }).map((task) => task.title).join(', ')).join('\\n');
`,
  },
  {
    name: 'api',
    text: 'Route requests',
    test: `${TODO}assert.equal(api(board, 'columns', 'list').body.length, 1);
assert.deepEqual(api(board, 'tasks', 'remove', { id: 9 }), { error: 'not found' });`,
    code: `const kinds = { columns: require('./columns.cjs'), tasks: require('./tasks.cjs') };
module.exports = (board, kind, verb, input) => {
  try {
    return { body: kinds[kind][verb](board, input) };
  } catch ({ message }) {
    return { error: message };
  }
};
`,
  },
  {
    name: 'app',
    text: 'Join the parts, end to end',
    test: `const send = app();
send('columns', 'create', { title: 'To do' });
send('columns', 'create', { title: 'Done' });
send('tasks', 'create', { column: 1, title: 'Plan' });
assert.equal(send('tasks', 'update', { id: 3, column: 2 }), 'To do: \\nDone: Plan');`,
    code: `const api = require('./api.cjs');
const view = require('./view.cjs');
module.exports = (board = require('./store.cjs').empty()) => (...request) => api(board, ...request).error ?? view(board);
`,
  },
].map(({ name, text, test, code }) => ({
  text: `${text} in src/${name}.cjs`,
  test: { path: `test/${name}.test.cjs`, text: testOf(name, test) },
  code: { path: `src/${name}.cjs`, text: code },
}));

function delta(purpose, rows) {
  const blocks = rows.map(
    ([name, when, then]) =>
      `### Requirement: ${name}\nThe board SHALL let a user ${name.toLowerCase()}.\n\n#### Scenario: ${name}\n- WHEN ${when}\n- THEN ${then}\n`,
  );
  return `## Purpose\n\n${purpose}\n\n## ADDED Requirements\n\n${blocks.join('\n')}`;
}

export const taskList = (done = 0) =>
  TASKS.map(
    ({ text, test }, n) => `- [${n < done ? 'x' : ' '}] 1.${n + 1} ${text}. test: \`node ${test.path}\`\n`,
  ).join('');

/** By their paths in the change's folder. */
export const DOCUMENTS = {
  'proposal.md':
    '## Why\n\nThe team has nowhere to see its work.\n\n## What Changes\n\nA board of columns and tasks.\n\n## Non-goals\n\nDragging, and live updates.\n',
  'design.md': '## Decisions\n\nThree layers: a store, an API and a view.\n',
  'tasks.md': taskList(),
  'specs/column/spec.md': delta('How the columns of a board are created, listed, renamed and deleted.', [
    ['Create a column', 'a title is given', 'a column with a new id has it'],
    ['List the columns', 'the board is read', 'the columns come in the order of their creation'],
    ['Rename a column', 'a new title is given', 'the column has it'],
    ['Delete a column', 'a column is deleted', 'its tasks go with it'],
  ]),
  'specs/task/spec.md': delta('How the tasks in a column are created, listed, edited, moved and deleted.', [
    ['Create a task', 'a column and a title are given', 'the column has the task'],
    ['List the tasks', 'a column is read', 'only its own tasks are listed'],
    ['Edit a task', 'a new title is given', 'the task has it'],
    ['Move a task', 'the other column does not exist', 'the move is refused'],
    ['Delete a task', 'a task is deleted', 'no column lists it'],
  ]),
};

export const designed = (scaffold) =>
  `${scaffold}\nOne plain object holds the rows. The API turns an exception into an error. Each module has a test.\n`;
export const PLAN = `# Plan\n\n${TASKS.map(({ text, test }) => `- ${text}, starting from ${test.path}.\n`).join('')}`;
