// How each model API says one step: { text }, { tool, args }, or { tool, raw } for a free-form tool of Responses.
// `tokens` is what the reply bills: `input` apart from `cached`, and `output`.
// A reply is { json } or { events }, and `named` events repeat their type in an `event:` line.

function anthropic(step, id, { body, tokens }) {
  const block = step.tool
    ? { type: 'tool_use', id, name: step.tool, input: step.args }
    : { type: 'text', text: step.text };
  const stop_reason = step.tool ? 'tool_use' : 'end_turn';
  const usage = { input_tokens: tokens.input, cache_read_input_tokens: tokens.cached, output_tokens: tokens.output };
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, content: [], usage };
  if (!body.stream) return { json: { ...message, content: [block], stop_reason } };
  const [empty, delta] = step.tool
    ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(step.args) }]
    : [{ text: '' }, { type: 'text_delta', text: step.text }];
  const events = [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
  return { events, named: true };
}

function responsesItem(step, id) {
  const call = { id: `item_${id}`, call_id: id, name: step.tool, namespace: step.namespace };
  if (step.raw) return { type: 'custom_tool_call', ...call, input: step.raw };
  if (step.tool) return { type: 'function_call', ...call, arguments: JSON.stringify(step.args) };
  return { type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text: step.text }] };
}

function responses(step, id, { tokens: { input, cached, output } }) {
  const item = responsesItem(step, id);
  const usage = {
    input_tokens: input + cached,
    input_tokens_details: { cached_tokens: cached },
    output_tokens: output,
    total_tokens: input + cached + output,
  };
  const events = [
    { type: 'response.created', response: { id: `resp_${id}` } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id: `resp_${id}`, status: 'completed', output: [item], usage } },
  ];
  return { events, named: true };
}

function chat(step, id, { body, tokens: { input, cached, output } }) {
  const call = { index: 0, id, type: 'function', function: { name: step.tool, arguments: JSON.stringify(step.args) } };
  const message = { role: 'assistant', ...(step.tool ? { tool_calls: [call] } : { content: step.text }) };
  const finish_reason = step.tool ? 'tool_calls' : 'stop';
  const usage = {
    prompt_tokens: input + cached,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens: output,
    total_tokens: input + cached + output,
  };
  const base = { id: `chat_${id}`, object: 'chat.completion.chunk', created: 1, model: body.model };
  if (!body.stream) {
    return { json: { ...base, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage } };
  }
  const events = [
    { ...base, choices: [{ index: 0, delta: message }] },
    { ...base, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    '[DONE]',
  ];
  return { events };
}

function gemini(step, id, { pathname, tokens: { input, cached, output } }) {
  const part = step.tool ? { functionCall: { id, name: step.tool, args: step.args } } : { text: step.text };
  const reply = {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: {
      promptTokenCount: input + cached,
      cachedContentTokenCount: cached,
      candidatesTokenCount: output,
      totalTokenCount: input + cached + output,
    },
  };
  return pathname.includes(':stream') ? { events: [reply] } : { json: reply };
}

const ENDPOINTS = [
  [/\/messages$/, anthropic],
  [/\/responses$/, responses],
  [/\/chat\/completions$/, chat],
  [/generateContent$/i, gemini],
];

export const protocolAt = (pathname) => ENDPOINTS.find(([pattern]) => pattern.test(pathname))?.[1];

/** Titles, routing and summaries come without tools. */
export const offersTools = (body) =>
  Boolean(body.tools?.length || body.input?.some?.((item) => item.tools) || body.previous_response_id);

/** Every tool result in a request, as [call id, content]. */
export function toolResults(node) {
  if (!node || typeof node !== 'object') return [];
  if (node.type === 'tool_result') return [[node.tool_use_id, node.content]];
  if (typeof node.type === 'string' && node.type.endsWith('_call_output')) return [[node.call_id, node.output]];
  if (node.role === 'tool') return [[node.tool_call_id, node.content]];
  if (node.functionResponse) return [[node.functionResponse.id, node.functionResponse.response]];
  return Object.values(node).flatMap(toolResults);
}
