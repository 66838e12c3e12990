export const design = {
  'package-whole': "Copies of the change's documents. To change one, edit its source; this file is regenerated.",
  'package-specs-only':
    "Copies of the change's specs. Open the other sources when you need them. To change one, edit its source; this file is regenerated.",
  'package-no-specs': 'This change has no specs. Read the sources above.',
  'design-doc-front-matter':
    'Start the file with front matter: a "---" line, "comet_change: {change}", "role: technical-design", "canonical_spec: openspec", and another "---".',
  'design-doc-empty': 'Describe the design. Headings and placeholders alone do not count.',
  'design-doc-requirement':
    "Requirements belong in the specs, where they are verified and archived. Move this into the change's specs/<capability>/spec.md as a spec patch.",
};
