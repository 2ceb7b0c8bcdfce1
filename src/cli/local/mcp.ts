import { existsSync } from 'node:fs';
import {
  Client,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Document, visit } from 'yaml';
import { fetchViaProxy } from '../../process/fetch.js';
import { withRootCause } from '../../process/thrown.js';
import { writeFile } from '../../project/write-files.js';
import { renderJson } from '../../report/json.js';
import { PreflightError } from '../../schema/preflight.js';
import { flatToolSchema } from '../../schema/config/tool.js';
import { clip, count, listSome, oneLine } from '../../text/phrases.js';
import { escapeLogCommands, logSafe } from '../../text/terminal.js';
import { writablePath } from './outputs.js';

export interface McpFlags {
  header?: string[];
  json?: boolean;
  out?: string;
  force?: boolean;
}

/** Writes an MCP server's tools in the format of the config's `tools` key. */
export async function mcp(server: string[], flags: McpFlags, version: string): Promise<number> {
  const out = flags.out === undefined ? undefined : writablePath('out', flags.out);
  if (out !== undefined && existsSync(out) && !flags.force)
    throw new PreflightError(
      'file_exists',
      `${out} exists. Name another file, or add --force to replace it.`,
    );

  const tools = (await listTools(server, flags.header ?? [], version)).map((tool) => ({
    name: tool.name,
    description: tool.description ?? tool.title,
    input_schema: tool.inputSchema,
    output_schema: tool.outputSchema,
    ledger_write_policy: tool.annotations?.readOnlyHint ? 'none' : undefined,
  }));
  const text = flags.json || out?.endsWith('.json') ? renderJson(tools) : renderYaml(tools);
  if (out === undefined) process.stdout.write(text);
  else writeFile(out, text);

  const unusable = tools
    .map(({ name }) => name)
    .filter((name) => !flatToolSchema.shape.name.safeParse(name).success);
  const advice = [
    `Found ${count(tools.length, 'tool')}. Give each tool a "handler", "response" or "ledger_read", or set "model" in the config to have a model simulate them.`,
    ...(unusable.length > 0
      ? [
          `Rename ${listSome(unusable)}: a tool name must start with a letter or digit, and contain only letters, digits, "_", ".", ":" and "-".`,
        ]
      : []),
  ];
  process.stderr.write(logSafe(`${advice.join('\n')}\n`));
  return 0;
}

/**
 * Double-quotes strings that contain terminal escapes or CI log commands, so that they can be
 * escaped without changing their value.
 */
function renderYaml(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && logSafe(node.value) !== node.value)
        node.type = 'QUOTE_DOUBLE';
    },
  });
  return escapeLogCommands(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}

async function listTools(
  [command = '', ...args]: string[],
  headers: string[],
  version: string,
): Promise<Tool[]> {
  const isUrl = /^https?:\/\//i.test(command);
  if (isUrl && (args.length > 0 || !URL.canParse(command)))
    throw new PreflightError('usage', 'Give one valid URL, or a command after "--".');
  const transport = isUrl
    ? new StreamableHTTPClientTransport(new URL(command), {
        fetch: fetchViaProxy,
        requestInit: { headers: headers.map(parseHeader) },
      })
    : new StdioClientTransport({ command, args, env: process.env as Record<string, string> });
  const client = new Client({ name: 'dystopic', version });
  const stopServer = () => 'pid' in transport && transport.pid && process.kill(transport.pid);
  process.once('exit', stopServer);
  try {
    await client.connect(transport);
    return client.getServerCapabilities()?.tools ? (await client.listTools()).tools : [];
  } catch (error) {
    const advice = isUrl
      ? 'Check that this is its streamable HTTP endpoint, and pass credentials with --header.'
      : 'Check that the command starts a server on stdio. Put it after "--", without quotes. A URL starts with http:// or https://.';
    const status = error instanceof SdkHttpError ? error.status : undefined;
    const cause =
      status === undefined ? clip(oneLine(withRootCause(error)), 300) : `it answered ${status}`;
    throw new PreflightError(
      'mcp_failed',
      `The server's tools could not be listed (${cause}). ${advice}`,
    );
  } finally {
    await client.close();
    process.off('exit', stopServer);
  }
}

function parseHeader(header: string): [string, string] {
  const [, name, value = ''] = /^([\w-]+) *: *(.*)$/.exec(header) ?? [];
  if (name !== undefined) return [name, value];
  throw new PreflightError(
    'usage',
    '--header must be a name, a colon and a value, such as "Authorization: Bearer …".',
  );
}
