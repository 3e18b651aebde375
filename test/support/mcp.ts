import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';

export const ERAS = ['legacy', 'modern'];

const INFO = { name: 'test-agent', version: '1.0.0' };

export const modernClient = () =>
  new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } });

/** Connects a real client for the rest of the test. Having listed the tools, it checks each result's schema. */
export async function openClient(transport, client = new LegacyClient(INFO)) {
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const callTool = (name, input = {}) => client.callTool({ name, arguments: input });

  async function bodyOf(name, input, expectError) {
    const { isError = false, content } = await callTool(name, input);
    if (isError !== expectError) throw new Error(`${name} answered ${content[0].text}`);
    return JSON.parse(content[0].text);
  }

  return {
    client,
    tools,
    callTool,
    call: (name, input) => bodyOf(name, input, false),
    refusal: async (name, input) => (await bodyOf(name, input, true)).error,
  };
}

export function connectMcp(era, url, key, send = fetch) {
  const address = new URL('/api/mcp', url);
  const options = { fetch: send, requestInit: { headers: { authorization: `Bearer ${key}` } } };
  if (era === 'legacy') return openClient(new LegacyTransport(address, options));
  return openClient(new StreamableHTTPClientTransport(address, options), modernClient());
}
