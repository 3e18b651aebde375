import { admitWork } from '@/lib/jobs/admit/admit-work';
import { readWork } from '@/lib/jobs/read/read-work';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { JobServices } from '@/lib/jobs/state/job-row';
import { defineOperation } from '@/lib/platform/define-operation';
import { chooseModel, readCatalog } from '@/lib/providers/catalog/catalog';
import { AppError, asRefusal, invalidField } from '@/lib/rules/errors';
import { quote } from '@/lib/rules/quote';
import { readFlow, viewFlow } from '@/lib/series/read-flow';
import { purchasesOf } from '../look-purchase';
import { inputsOf, whyOutdated } from '../outdated';
import { withUses } from '../reference-uses';
import { readEarlierFixes } from './earlier-fixes';
import {
  fixCandidatesContract,
  quoteFixesContract,
  type FixQuote,
} from './fix-candidates.contract';
import { fixDrawing, planFixes, type Fix } from './plan-fixes';

export const quoteFixes = defineOperation(
  quoteFixesContract,
  async (services: JobServices, { caller }, { seriesId, pictures, model: modelId }) => {
    const { db, providers } = services;
    const flow = await viewFlow(db, seriesId, caller);
    const catalog = await readCatalog(db, providers);
    const model = chooseModel(catalog, 'picture', modelId ?? flow.defaultModel);
    const uris = pictures.map(({ uri }) => uri);
    const earlierOf = await readEarlierFixes(db, flow, uris);

    async function priced(fix: Fix | AppError, uri: string): Promise<FixQuote> {
      if (fix instanceof AppError) throw fix;
      const { order, references } = fixDrawing(fix, model);
      return {
        uri,
        priceCredits: quote(model, { prompt: order.prompt, references }),
        prompt: order.prompt,
        references: await withUses(services, caller.workspaceId, order, references),
        outdated: whyOutdated(fix.placement.inputs, inputsOf(flow, fix.slot)),
        ...earlierOf(uri, fix.slot.subject.id),
      };
    }

    const fixes: FixQuote[] = [];
    for (const [index, fix] of (await planFixes(db, caller, flow, pictures)).entries()) {
      const uri = uris[index]!;
      const answer = await priced(fix, uri).catch(asRefusal);
      fixes.push(answer instanceof AppError ? { uri, obstacle: answer.body } : answer);
    }
    return { model: model.id, fixes };
  },
);

export const fixCandidates = defineOperation(
  fixCandidatesContract,
  async (services: PurchaseServices, call, input) => {
    const { caller } = call;
    const { requestId, waitSeconds, maxCredits, ...request } = input;
    const { seriesId, pictures } = request;
    const admission = await admitWork(services, caller, {
      operation: fixCandidatesContract.name,
      requestId,
      maxCredits,
      input: request,
      alone: true,
      async freeze(tx, catalog) {
        const flow = await readFlow(tx, caller, seriesId);
        const model = chooseModel(catalog, 'picture', input.model ?? flow.defaultModel);
        const uris = pictures.map(({ uri }) => uri);
        const earlierOf = await readEarlierFixes(tx, flow, uris);
        const seen = new Set<string>();
        const drawings = (await planFixes(tx, caller, flow, pictures)).map((fix, index) => {
          const [uri, path] = [uris[index]!, `pictures.${index}`];
          if (fix instanceof AppError) {
            const fields = [{ path, message: fix.message }];
            throw new AppError(fix.code, `${path}: ${fix.message}`, { ...fix.details, fields });
          }
          const { id, name } = fix.slot.subject;
          if (seen.has(`${uri} ${id}`)) throw invalidField(path, 'is listed twice');
          seen.add(`${uri} ${id}`);
          const { openJobId } = earlierOf(uri, id);
          if (!openJobId) return fixDrawing(fix, model);
          throw new AppError(
            'plan_changed',
            `A picture of ${name} is being fixed already. Nothing was bought.`,
            { jobId: openJobId, next: 'Wait for that job, or leave its picture out.' },
          );
        });
        return purchasesOf(tx, caller, flow, drawings);
      },
    });
    return readWork(services, call, admission, waitSeconds);
  },
);
