import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  ResourceNotFoundError,
  type ListResourcesResult,
  type ReadResourceResult,
} from '@modelcontextprotocol/server';
import { RECOVERY_GUIDE, RECOVERY_SKILL } from '@/lib/jobs/recovery/guide';
import { PACKAGE_ROOT } from '@/lib/platform/package-root';
import { getFlow } from '@/lib/series/get-flow';
import { listFlows } from '@/lib/series/list-flows';
import { biblePage, bibleUri } from './bible';
import { asProtocolError, readOperation, type ReadContext } from './read-operation';
import { PICKER_URI } from './tools';

const MARKDOWN = 'text/markdown';
const BIBLE_URI = /^flow-studio:\/\/series\/([\w-]{1,100})\/bible(?:\?page=([1-9]\d{0,5}))?$/;

const GUIDE = {
  uri: 'flow-studio://guides/recovery',
  name: 'recovery-guide',
  title: 'Recovery guide',
  description: 'The rules for a job that is stuck or has failed.',
  mimeType: MARKDOWN,
};

const PICKER = {
  uri: PICKER_URI,
  name: 'picker',
  title: 'Candidate picker',
  description: 'The MCP App that shows candidates in the conversation.',
  mimeType: 'text/html;profile=mcp-app',
};

const BIBLE = {
  description: 'Its style, characters, locations and props, with their kept pictures.',
  mimeType: MARKDOWN,
};

export const RESOURCE_TEMPLATES = [
  { ...BIBLE, uriTemplate: bibleUri('{flowId}'), name: 'bible', title: "A series' bible" },
];

export async function listResources(
  context: ReadContext,
  cursor?: string,
): Promise<ListResourcesResult> {
  const fixed = cursor ? [] : [GUIDE, PICKER];
  if (!context.caller.scopes.includes('read')) return { resources: fixed };
  const { flows, nextCursor } = await readOperation(context, listFlows, { cursor });
  const bibles = flows.map(({ flowId, name }) => ({
    ...BIBLE,
    uri: bibleUri(flowId),
    name: `${name}: bible`,
  }));
  return { resources: [...fixed, ...bibles], nextCursor };
}

async function readBible(context: ReadContext, uri: string): Promise<string | undefined> {
  const [, flowId, page = '1'] = BIBLE_URI.exec(uri) ?? [];
  if (!flowId) return undefined;
  const flow = await readOperation(context, getFlow, { flowId }, (error) =>
    error.code === 'not_found' ? new ResourceNotFoundError(uri) : asProtocolError(error),
  );
  return biblePage(flow, Number(page));
}

export async function readResource(context: ReadContext, uri: string): Promise<ReadResourceResult> {
  if (uri === PICKER.uri) {
    const text = await readFile(join(PACKAGE_ROOT, 'dist', 'picker.html'), 'utf8');
    const ui = {
      csp: { resourceDomains: [new URL(context.studio.url).origin] },
      prefersBorder: true,
    };
    return { contents: [{ uri, mimeType: PICKER.mimeType, text, _meta: { ui } }] };
  }
  const text =
    uri === GUIDE.uri
      ? `# Recovering a job (${RECOVERY_SKILL})\n\n${RECOVERY_GUIDE}`
      : await readBible(context, uri);
  if (!text) throw new ResourceNotFoundError(uri);
  return { contents: [{ uri, mimeType: MARKDOWN, text }] };
}
