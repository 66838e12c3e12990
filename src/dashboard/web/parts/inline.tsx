/** Text as text, with what stands between backticks in the font of code. */
export function Inline({ text }: { text: string }) {
  return (
    <>
      {text.split(/(?<!`)`([^`\n]+)`(?!`)/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </>
  );
}

export function Bullets({ texts }: { texts: string[] }) {
  return (
    <ul class="bullets">
      {texts.map((text, index) => (
        <li key={index} class="lines">
          <Inline text={text} />
        </li>
      ))}
    </ul>
  );
}
