import { publishedInput, publishedOutput } from '@/lib/operations/json-schemas';
import { registry } from '@/lib/operations/registry';
import type { Contract } from '@/lib/platform/define-operation';
import { ERRORS } from '@/lib/platform/errors';
import { VERSION } from '@/lib/platform/package-root';

const ERROR_SCHEMA = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'status', 'message', 'charged', 'next'],
      properties: {
        code: { type: 'string', enum: Object.keys(ERRORS) },
        status: { type: 'integer' },
        message: { type: 'string', description: 'What happened.' },
        charged: { type: 'boolean' },
        next: { type: 'string', description: 'What to do.' },
      },
    },
  },
};

function json(schema: object): object {
  return { content: { 'application/json': { schema } } };
}

function describe(contract: Contract): object {
  return {
    operationId: contract.name,
    summary: contract.title,
    description: contract.description,
    security: [{ apiKey: [contract.scope] }],
    requestBody: { required: true, ...json(publishedInput(contract)) },
    responses: {
      200: { description: 'The result.', ...json(publishedOutput(contract)) },
      default: { description: 'An error.', ...json({ $ref: '#/components/schemas/Error' }) },
    },
  };
}

export function openApiDocument(url: string): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Flow Studio', version: VERSION, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url }],
    paths: Object.fromEntries(
      registry.map(({ contract }) => [`/api/v1/${contract.name}`, { post: describe(contract) }]),
    ),
    components: {
      schemas: { Error: ERROR_SCHEMA },
      securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } },
    },
  };
}
