import { publishedOutput } from '@/lib/operations/json-schemas';
import { registry } from '@/lib/operations/registry';
import { inputJsonSchema } from '@/lib/platform/parse-input';
import { ERRORS } from '@/lib/rules/errors';

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row).join('\n');

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => code(value || '""')).join(', ');
  return schema.type === 'array' ? `list of ${typeOf(schema.items)}` : (schema.type ?? 'any');
}

function argumentRows({ properties = {}, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, field]) => {
    const path = prefix + name;
    const fallback =
      field.default === undefined ? '' : ` Default: ${code(JSON.stringify(field.default))}.`;
    return [
      [
        code(path + (required.includes(name) ? '' : '?')),
        typeOf(field),
        (field.description ?? '') + fallback,
      ],
      ...(field.items ? argumentRows(field.items, `${path}[].`) : argumentRows(field, `${path}.`)),
    ];
  });
}

function outline(schema) {
  if (schema.items?.properties) return `[${outline(schema.items)}]`;
  if (!schema.properties) return '';
  if (schema.properties.jobId && schema.properties.next) return 'Job';
  if (schema.properties.uri && schema.properties.previewUrl) return 'Image';
  return fieldsOf(schema);
}

function fieldsOf({ properties, required = [] }) {
  const fields = Object.entries(properties).map(([name, field]) =>
    [name + (required.includes(name) ? '' : '?'), outline(field)].filter(Boolean).join(': '),
  );
  return `{ ${fields.join(', ')} }`;
}

function whoMayCall({ scope, orRole, personOnly }) {
  if (personOnly)
    return `A signed-in ${scope === 'admin' ? 'administrator' : 'person'}, and no key.`;
  return `Scope ${code(scope)}${orRole ? `, or a signed-in ${orRole === 'viewer' ? 'member' : orRole}` : ''}.`;
}

function section({ contract }) {
  const rows = argumentRows(inputJsonSchema(contract.input));
  return [
    `### ${contract.name}`,
    contract.description,
    `${whoMayCall(contract)} ${contract.mcp ? 'MCP and REST' : 'REST only'}.`,
    ...(contract.alias
      ? [
          `It can also be called as ${code(contract.alias)}. That name is not in the tool list, since some clients hide every tool of a server that lists a name with a dot.`,
        ]
      : []),
    ...(rows.length > 0 ? [table(['Argument', 'Type', 'Meaning'], rows)] : []),
    `Returns ${code(outline(publishedOutput(contract)))}.`,
  ].join('\n\n');
}

export function renderReference() {
  const { job } = publishedOutput(
    registry.find(({ contract }) => contract.name === 'get_job_status').contract,
  ).properties;
  return [
    '# Operations',
    'Made from the registry by `npm run docs`. [Agents and scripts](agents.md) covers keys, MCP and REST, and [Limits](limits.md) the limits. A `?` marks what is optional.',
    '## Shapes',
    `- Image: ${code(fieldsOf(job.properties.image))}\n- Job: ${code(fieldsOf(job))}`,
    '## Errors',
    table(
      ['Code', 'Status', 'What to do'],
      Object.entries(ERRORS).map(([name, { status, next }]) => [code(name), String(status), next]),
    ),
    '## All operations',
    ...registry.map(section),
  ].join('\n\n');
}
