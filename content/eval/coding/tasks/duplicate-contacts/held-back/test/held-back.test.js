import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importContacts } from '../src/import.js';

const email = 'Sales@example.com';

test('stored values win, blanks are filled and the phone is updated', () => {
  const book = [{ id: 7, email, city: 'Oslo', company: '', phone: '1' }];
  const rows = [{ email: ' sales@EXAMPLE.com ', city: 'Lima', company: 'Bakery', phone: '2' }];
  const before = structuredClone([book, rows]);
  assert.deepEqual(importContacts(book, rows), [{ id: 7, email, city: 'Oslo', company: 'Bakery', phone: '2' }]);
  assert.deepEqual([book, rows], before);
});

test('duplicates within one import are merged', () => {
  const rows = [
    { email, phone: '1' },
    { email, city: 'Oslo', phone: '2' },
    { email, city: 'Lima', phone: '' },
  ];
  assert.deepEqual(importContacts([], rows), [{ id: 1, email, city: 'Oslo', phone: '2' }]);
});

test('contacts without an email stay apart, under ids of their own', () => {
  const book = importContacts([{ id: 2, email: '' }], [{ email: '' }, { city: 'Oslo' }, { city: 'Oslo' }]);
  assert.equal(new Set(book.map((contact) => contact.id)).size, 4);
});
