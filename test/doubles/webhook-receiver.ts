import { createHmac } from 'node:crypto';
import { Double } from './double';

/** Takes webhook messages, answering with `statuses` in turn and then with 204. */
export async function startWebhookReceiver() {
  const receiver = Object.assign(
    new Double(async (request, response, body) => {
      receiver.messages.push({ headers: request.headers, body: body.toString() });
      await receiver.whenReleased();
      response.writeHead(receiver.statuses.shift() ?? 204, { location: '/elsewhere' }).end();
    }),
    { messages: [], statuses: [] },
  );
  await receiver.listen();
  return receiver;
}

/** The payload of a message whose Standard Webhooks signature is right and recent. Otherwise null. */
export function verified({ headers, body }, signingSecret) {
  const key = Buffer.from(signingSecret.replace(/^whsec_/, ''), 'base64');
  const signed = [headers['webhook-id'], headers['webhook-timestamp'], body].join('.');
  const signature = `v1,${createHmac('sha256', key).update(signed).digest('base64')}`;
  const isRecent = Math.abs(Date.now() / 1000 - Number(headers['webhook-timestamp'])) < 300;
  return isRecent && headers['webhook-signature'] === signature ? JSON.parse(body) : null;
}
