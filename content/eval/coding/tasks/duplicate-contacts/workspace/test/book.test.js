import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importContacts } from '../src/import.js';
import { removeContact } from '../src/remove.js';

test('contacts are imported and removed', () => {
  const book = importContacts([], [{ email: 'sales@example.com' }, { email: 'help@example.com' }]);
  assert.deepEqual(removeContact(book, 1), [{ id: 2, email: 'help@example.com' }]);
});
