/** The JSON Schema of an object with all these properties and no others, which is what a model can be held to. */
export function closedObject(properties: Record<string, object>): object {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
