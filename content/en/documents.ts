export const documents = {
  'not-a-file': 'This is a folder. Put a file here instead.',
  'file-too-large': 'This file is over the limit of {limit} MB. Split or shorten it.',
  'not-utf8': 'This is not UTF-8 text (Windows PowerShell writes UTF-16 by default). Save it as UTF-8.',
  'yaml-invalid': 'Invalid YAML: {reason}. Fix this line, or the quotes and indentation just above it.',
  'yaml-documents': 'This file holds several YAML documents. Remove the "---" between them.',
  'merge-conflict':
    'This file has an unresolved merge conflict. Keep one side and remove the markers, or indent them if they are an example.',
  'json-invalid': 'Invalid JSON: {reason}. Fix the syntax and try again.',
  lookalike:
    'Replace "{found}" (U+{code}) with ASCII "{meant}". If it is meant as text, put the value in "straight quotes".',
  'key-spelling': 'Write "{key}" as "{meant}".',
  'never-closed': 'This code fence or comment is never closed, so it hides what follows. Close it.',
  'heading-bold': 'Bold does not make a heading. Write it as "## {title}".',
  'key-missing': '"{key}" is missing. Add it.',
  'key-unknown': '"{key}" is not a known key. Remove it.',
  'value-invalid': '"{key}" is {received}. Change it to {expected}.',
  'brief-missing': 'This file is missing. Write it, or restore it from git.',
  'brief-section-missing': 'Add a "# {section}" section.',
  'brief-section-duplicate': '"{section}" appears twice. Merge the two sections.',
  'brief-section-empty': 'Fill in "{section}". Comments and placeholders do not count.',
  'brief-optional-empty': 'Fill in "{section}", or delete the heading.',
  'brief-structure-missing':
    'Under Scope, add "## Directory structure" with "### Created", "### Modified", "### Deleted" and "### Not created".',
  'brief-structure-part-missing': 'Add "### {section}" to the directory structure, with paths or "None".',
  'brief-structure-empty': 'Under "{section}", list paths or write "None".',
  'brief-blocking-question':
    'This question is open. Ask the user, write down the decision, and remove the [blocking] line.',
  'acceptance-not-a-list': 'Write the acceptance examples as a list, one "- " item each.',
  'acceptance-placeholder': 'Replace this placeholder with a result that can be checked, or delete it.',
  'acceptance-label': 'This item is labelled {label}, but its position makes it {id}. Fix or drop the label.',
  'acceptance-duplicate': 'This repeats {id}. Delete it, or in a scenario write the line "Acceptance: {id}".',
  'acceptance-references': 'A scenario can refer to one item only. Keep one, or split the scenario.',
  'acceptance-reference-unknown':
    'The brief has no {id}; it has {count} examples. Refer to one of them, or remove this line.',
  'scenario-empty': 'Say under this scenario what happens, and when.',
  'spec-empty': "Describe the capability's behaviour. Headings, code blocks and placeholders alone do not count.",
  'spec-misplaced':
    'A spec must be a plain file at {folder}/specs/<capability>/spec.md, with the capability in kebab-case. Move or delete this.',
  'spec-missing':
    'Write {folder}/specs/<capability>/spec.md. If behaviour does not change, add the line "No behavior change: <reason>" to the brief.',
  'exemption-unreasoned': 'After the colon, give the reason why behaviour does not change.',
  'file-unreadable': 'This file cannot be read ({code}). Check its permissions.',
};
