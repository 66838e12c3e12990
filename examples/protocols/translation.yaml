# yaml-language-server: $schema=../../schemas/protocol.schema.json
protocol: 1
name: translation
goal: Bring locales/fr.json up to date with locales/en.json
max_failures: 3

nodes:
  - id: glossary
    title: Agree the terms
    instructions: Read locales/en.json, and choose a French word for each term that recurs.
    artifacts:
      - path: GLOSSARY.md
        sections: [Terms, Tone]
    questions:
      - Translate with this glossary?

  - id: translate
    title: Translate
    instructions: Translate every message, following the glossary. Leave placeholders such as {name} as they are.
    writes: [locales/fr.json]

  # With nothing for the agent to do, this node runs as soon as the one before it is handed off.
  - id: compare
    title: Compare the catalogues
    checks:
      - id: complete
        run: >-
          node -e "const [en, fr] = ['en', 'fr'].map((each) => require('./locales/' + each + '.json'));
          const slots = (text) => String(text.match(/[{][a-z]+[}]/gi)?.sort());
          for (const key in en) if (!fr[key] || slots(fr[key]) !== slots(en[key]))
          { console.log('Missing or altered: ' + key); process.exitCode = 1; }"
    on_failure: translate

acceptance:
  - Every French message means what the English one does.
  - The French messages use the glossary's terms and tone.
