import { ApiError } from '@/lib/client/call';
import { AppError, type ErrorCode } from '@/lib/rules/errors';
import type { Flow } from '@/lib/series/flow.contract';

export function refusal(code: ErrorCode, details: Record<string, unknown> = {}): ApiError {
  return new ApiError(new AppError(code, 'Refused.', details).body);
}

export function flowWith(fields: Partial<Flow>): Flow {
  return {
    flowId: 'flow_a',
    version: 1,
    name: 'Harbour Lights',
    visualStyle: '',
    aspectRatio: '16:9',
    spacesuitDesign: '',
    defaultModel: '',
    characters: [],
    locations: [],
    props: [],
    ...fields,
  };
}
