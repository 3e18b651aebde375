import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InlineFile, jsonBody } from '@/lib/providers/http/body';
import { inputFileOf } from '@/lib/providers/input-file';
import { AppError } from '@/lib/rules/errors';
import { picture } from '../doubles/pictures';
import { adapterOf, drawRequest, SERVERS, started } from './support';

test('a streamed body is the JSON that it stands for, at the length that it states', async () => {
  const sizes = fc.array(fc.oneof(fc.nat(7), fc.integer({ min: 196_606, max: 196_610 })), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.asyncProperty(fc.string({ unit: 'binary' }), sizes, async (text, lengths) => {
    const files = lengths.map((length) => randomBytes(length));
    const inline = files.map((bytes) => new InlineFile(inputFileOf('image/png', bytes), text));
    const { headers, body } = jsonBody({ text, files: inline });
    const sent = await buffer(body);
    expect(sent.length).toBe(Number(headers['content-length']));
    expect(JSON.parse(sent)).toEqual({
      text,
      files: files.map((bytes) => text + bytes.toString('base64')),
    });
  });
  await fc.assert(property, { seed: 16, numRuns: 40 });
});

test.each(SERVERS.filter(({ provider }) => provider !== 'comfyui'))(
  '$name takes no request whose reference is lost while it is being sent',
  async ({ provider, model, start }) => {
    const double = await started(start);
    const bytes = await picture('lost', { format: 'jpeg' });
    const request = drawRequest(model, {
      references: [{ label: 'Lost', mimeType: 'image/jpeg', bytes }],
    });
    request.references[0].read = () => Promise.reject(new AppError('image_corrupt', 'It is gone.'));
    const outcome = await adapterOf(provider, double.env).submit({
      ...request,
      model: { ...request.model, timeoutSeconds: 20 },
    });
    expect(outcome).toMatchObject({ kind: 'rejected', code: 'image_corrupt', mayBeBilled: false });
    expect(double.received).toEqual([]);
  },
);
