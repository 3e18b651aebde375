export interface StudioAddress {
  url: string;
  /** Only an administrator learns where the server keeps its files. */
  bridgeCommand?: string[];
}

const SERVER_NAME = 'flow-studio';
const PLACEHOLDER_COMMAND = ['node', '/path/to/flow-studio/bin/flow-studio.js', 'mcp'];

interface ClientSettings {
  client: string;
  where: string;
  text: string;
}

const json = (value: unknown): string => JSON.stringify(value, null, 2);

export function clientSettings(
  { url: studioUrl, bridgeCommand }: StudioAddress,
  key: string,
): ClientSettings[] {
  const url = `${studioUrl}/api/mcp`;
  const headers = { Authorization: `Bearer ${key}` };
  const [command, ...args] = bridgeCommand ?? PLACEHOLDER_COMMAND;
  const aboutPaths = bridgeCommand
    ? 'The paths are those of the studio’s computer.'
    : 'Replace the path with that of a copy of Flow Studio on your computer.';
  const env = { FLOW_STUDIO_URL: studioUrl, FLOW_STUDIO_API_KEY: key };
  return [
    {
      client: 'Claude Code',
      where: 'Run this in a terminal, in the folder where you use Claude Code.',
      text: `claude mcp add --transport http ${SERVER_NAME} "${url}" --header "Authorization: ${headers.Authorization}"`,
    },
    {
      client: 'Cursor',
      where: 'Add this to ~/.cursor/mcp.json.',
      text: json({ mcpServers: { [SERVER_NAME]: { url, headers } } }),
    },
    {
      client: 'VS Code',
      where: 'Add this to .vscode/mcp.json, and keep that file out of version control.',
      text: json({ servers: { [SERVER_NAME]: { type: 'http', url, headers } } }),
    },
    {
      client: 'stdio',
      where: `For a client that starts its servers itself, such as Claude Desktop. ${aboutPaths}`,
      text: json({ mcpServers: { [SERVER_NAME]: { command, args, env } } }),
    },
  ];
}
