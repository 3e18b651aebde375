import escapeHtml from 'escape-html';
import type { ErrorOut } from 'oidc-provider';

const REASONS: Record<string, string> = {
  invalid_client:
    'The studio does not know this agent, or could not read its description. Remove the studio from the agent, and add it again.',
  invalid_redirect_uri:
    'The agent asked to be answered at an address that it has not registered, so nothing was sent there.',
  temporarily_unavailable: 'The studio has too many such requests. Try again in a minute.',
};

/** For an error that cannot be sent back to the client. */
export function errorPage({ error, error_description: description }: ErrorOut): string {
  const reason =
    REASONS[error] ?? 'The request is incomplete or has expired. Connect again from the agent.';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>The agent was not connected · Flow Studio</title>
<main style="max-width: 26rem; margin: 25vh auto 0; padding: 1rem; font: 15px/1.6 system-ui, sans-serif; overflow-wrap: anywhere">
<h1 style="font-size: 1.25rem">The agent was not connected</h1>
<p>${reason}</p>
<p><code>${escapeHtml([error, description].filter(Boolean).join(': '))}</code></p>
</main>
</html>`;
}
