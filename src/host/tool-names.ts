/** What the Claude Agent SDK puts before the name of an MCP tool, and some models before any. */
const NAMESPACE = /^(mcp__.+?__|(functions|default_api)[.:])/;

/** A name with a namespace is the same as one without, but not as one in another namespace. */
export function isSameTool(one: string, other: string): boolean {
  return (
    one === other || one.replace(NAMESPACE, '') === other || one === other.replace(NAMESPACE, '')
  );
}
