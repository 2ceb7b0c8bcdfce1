/** The prefix that the Claude Agent SDK adds to MCP tool names, or that some models add to any. */
const NAMESPACE = /^(mcp__.+?__|(functions|default_api)[.:])/;

/** A prefixed name matches the bare name, but not the same name with a different prefix. */
export function isSameTool(one: string, other: string): boolean {
  return (
    one === other || one.replace(NAMESPACE, '') === other || one === other.replace(NAMESPACE, '')
  );
}
