import { join } from 'node:path';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';

let bridgeScript: Promise<string> | undefined;

async function bundleBridge() {
  const { outputFiles } = await build({
    stdin: {
      contents: "export * from '@modelcontextprotocol/ext-apps/app-bridge'",
      resolveDir: join(import.meta.dirname, '../../..'),
    },
    bundle: true,
    globalName: 'window.apps',
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Does in `page` what a chat client does: calls a tool, and shows its App in a sandbox under the
 * policy that the App asked for, through the Apps package's own bridge.
 */
export async function hostApp(page: Page, mcp, name, input, { loadsPictures = true } = {}) {
  const host = {
    frame: page.frameLocator('iframe'),
    /** The App's calls, what it last told the model, and the links that it opened. */
    calls: [],
    context: '',
    links: [],
    /** The tool whose next answer is lost on the way back. */
    loses: undefined as string | undefined,
    setTheme: (theme) => page.evaluate((theme) => window.bridge.setHostContext({ theme }), theme),
  };
  await page.exposeFunction('callTool', async (params) => {
    host.calls.push(params);
    const result = await mcp.client.callTool(params);
    if (host.loses !== params.name) return result;
    host.loses = undefined;
    throw new Error('The connection broke.');
  });
  await page.exposeFunction('hear', (text) => void (host.context = text));
  await page.exposeFunction('openLink', (url) => void host.links.push(url));

  const { resourceUri: uri } = mcp.tools.find((tool) => tool.name === name)._meta.ui;
  const [{ text, _meta }] = (await mcp.client.readResource({ uri })).contents;
  const origins = loadsPictures ? _meta.ui.csp.resourceDomains.join(' ') : '';
  const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: ${origins}`;
  const html = text.replace(
    '<title>',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">$&`,
  );
  await page.setContent(
    `<body style="margin: 0">
     <iframe sandbox="allow-scripts" style="display: block; width: 100%; border: 0"></iframe>`,
  );
  await page.addScriptTag({ content: await (bridgeScript ??= bundleBridge()) });
  await page.evaluate(
    async ({ html, input }) => {
      const frame = document.querySelector('iframe');
      const bridge = (window.bridge = new window.apps.AppBridge(
        null,
        { name: 'test-host', version: '1' },
        { serverTools: {}, openLinks: {}, updateModelContext: { text: {} } },
        { hostContext: { theme: 'light' } },
      ));
      bridge.oncalltool = (params) => window.callTool(params);
      bridge.onupdatemodelcontext = ({ content }) => window.hear(content[0].text).then(() => ({}));
      bridge.onopenlink = ({ url }) => window.openLink(url).then(() => ({}));
      bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
      const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
      const view = frame.contentWindow;
      await bridge.connect(new window.apps.PostMessageTransport(view, view));
      frame.srcdoc = html;
      await initialized;
      await bridge.sendToolInput({ arguments: input });
    },
    { html, input },
  );
  const result = await mcp.callTool(name, input);
  await page.evaluate((result) => window.bridge.sendToolResult(result), result);
  return host;
}
